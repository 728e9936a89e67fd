"""Tiny BARTs, laid out as AMRBART v2 and amrlib lay out theirs, and fitted to a few sentences."""

import json

import torch
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, processors, trainers
from torch.nn.utils.rnn import pad_sequence
from transformers import BartConfig, BartForConditionalGeneration

SENTENCES = ["Mira wants to go.", "CARGO isn't in São Paulo.", "Rain."]
GRAPHS = [
    '(w / want-01 :ARG0 (p / person :name (n / name :op1 "Mira")) :ARG1 (g / go-02 :ARG0 p))',
    '(b / be-located-at-91 :polarity - :op6 "CARGO" :ARG2-of (c / city :wiki "São_Paulo"))',
    "(r / rain-01)",
]
POINTED = [
    "( <pointer:0> want-01 :ARG0 ( <pointer:1> person :name ( <pointer:2> name :op1 <lit> Mira"
    " </lit> ) ) :ARG1 ( <pointer:3> go-02 :ARG0 <pointer:1> ) )",
    "( <pointer:0> be-located-at-91 :polarity - : op6 <lit> CARGO </lit> :ARG2 -of"
    " ( <pointer:1> city :wiki <lit> São Paulo </lit> ) )",
    "( <pointer:0> rain -01 )",
]
SERIALISED = [
    '( want-01 :ARG0 ( person :name ( name :op1 "Mira" ) ) :ARG1 ( go-02 :ARG0 person ) )',
    '( be-located-at-91 :polarity - :op6 "CARGO" :ARG2-of ( city :wiki "São_Paulo" ) )',
    "( rain-01 )",
]
ADDED = [
    *(f"Ġ{frame}" for frame in ("want-01", "go-02", "be-located-at-91")),
    *("-01", "-of"),
    *(f"Ġ:{role}" for role in ("op1", "ARG0", "ARG1", "ARG2", "name", "polarity", "wiki")),
    *(f"Ġ<pointer:{number}>" for number in range(4)),
    *("Ġ<pointer>", "Ġ<stop>", "Ġ<lit>", "Ġ</lit>", "<AMR>", "</AMR>"),
]
# As facebook/bart-large has them. Each would spoil a graph.
SUMMARY_SETTINGS = {"no_repeat_ngram_size": 3, "forced_bos_token_id": 0, "forced_eos_token_id": 2}
POSITIONS = 64


def bart_tokenizer():
    """Byte-level pieces, with BART's four markers first and its mask last."""
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.decoder = decoders.ByteLevel()
    trainer = trainers.BpeTrainer(
        special_tokens=["<s>", "<pad>", "</s>", "<unk>"],
        initial_alphabet=pre_tokenizers.ByteLevel.alphabet(),
        show_progress=False,
    )
    # Without "São", its second letter spans two pieces.
    texts = [text.replace("São", "") for text in SENTENCES + SERIALISED]
    tokenizer.train_from_iterator(texts, trainer)
    tokenizer.add_special_tokens(["<mask>"])
    tokenizer.post_processor = processors.RobertaProcessing(("</s>", 2), ("<s>", 0))
    return tokenizer


def _fit(vocabulary_size, sources, targets):
    """Each target starts with the decoder's start piece."""
    torch.manual_seed(0)
    sizes = {"layers": 1, "attention_heads": 4, "ffn_dim": 64}
    config = BartConfig(
        vocab_size=vocabulary_size,
        d_model=48,
        dropout=0.0,
        init_std=0.1,
        max_position_embeddings=POSITIONS,
        **{f"{side}_{key}": n for side in ("encoder", "decoder") for key, n in sizes.items()},
    )
    model = BartForConditionalGeneration(config)
    source, target = (pad_sequence([*map(torch.tensor, x)], True, 1) for x in (sources, targets))
    labels = target[:, 1:].masked_fill(target[:, 1:] == 1, -100)
    optimiser = torch.optim.Adam(model.parameters(), lr=0.005)
    with torch.enable_grad():
        for _ in range(120):
            optimiser.zero_grad()
            model(source, source != 1, target[:, :-1], labels=labels).loss.backward()
            optimiser.step()
    return model


def edit_config(folder, **changes):
    path = folder / "config.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


def save_amrbart(folder):
    tokenizer = bart_tokenizer()
    ids = tokenizer.get_vocab()
    ids |= {piece: number for number, piece in enumerate(ADDED, len(ids))}

    def pieces(text):
        for word in text.split():
            whole = ids.get(word if word in ADDED else f"Ġ{word}")
            yield from [whole] if whole else tokenizer.encode(f" {word}").ids[1:-1]

    start, end = ids["<AMR>"], ids["</AMR>"]
    sources = [[0, *pieces(text), 2, start, ids["<mask>"], end] for text in SENTENCES]
    model = _fit(len(ids), sources, [[start, *pieces(text), end] for text in POINTED])
    model.config.save_pretrained(folder)
    torch.save(model.state_dict(), folder / "pytorch_model.bin")
    tokenizer.model.save(str(folder))
    (folder / "vocab.json").write_text(json.dumps(ids))
    edit_config(folder, **SUMMARY_SETTINGS)


def save_amrlib(folder, base):
    """The tokenizer goes into the folder of the `base` model, which the configuration names."""
    tokenizer = bart_tokenizer()
    sources = [tokenizer.encode(text).ids for text in SENTENCES]
    targets = [[2, *tokenizer.encode(text).ids] for text in SERIALISED]
    model = _fit(tokenizer.get_vocab_size(), sources, targets)
    model.generation_config.update(**SUMMARY_SETTINGS)
    model.save_pretrained(folder)
    tokenizer.enable_truncation(8)
    tokenizer.save(str(base / "tokenizer.json"))
    settings = {"model_name_or_path": str(base), "max_in_len": 40, "max_out_len": 1024}
    edit_config(folder, task_specific_params={"parse_amr": settings})
