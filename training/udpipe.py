"""Train the shipped UDPipe model on EWT and GUM: `python -m training.udpipe`.

Each component is saved when it is done, so an interrupted run resumes with the next one.
"""

from ufal import udpipe

from training.inflections import dictionary_lines
from training.lexicon import word_concepts
from training.paths import WEIGHTS, WORK
from training.readers.treebanks import ewt_documents, gum_documents

DICTIONARY = WORK / "udpipe-dictionary.tsv"
OPTIONS = {
    "tagger": "models=1;iterations=7;templates=tagger;guesser_suffix_rules=6;"
    f"guesser_enrich_dictionary=2;guesser_prefixes_max=0;dictionary_file={DICTIONARY}",
    "tokenizer": "dimension=24;epochs=12;batch_size=50;learning_rate=0.005;"
    "learning_rate_final=0.0005;dropout=0.1;early_stopping=1",
    "parser": "iterations=4;hidden_layer=128;embedding_form=32;embedding_form_mincount=3;"
    "embedding_upostag=12;embedding_feats=0;embedding_xpostag=16;embedding_deprel=12;"
    "transition_system=projective;transition_oracle=dynamic;structured_interval=0;"
    "learning_rate=0.02;learning_rate_final=0.002;l2=0.3;use_gold_tags=1",
}


def _plain_conllu(conllu: str) -> str:
    """Make clitics tokens of their own, which gives each word its own character offsets."""
    lines = []
    group_end, group_joined = 0, False
    for line in conllu.split("\n"):
        row = line.split("\t")
        if line.startswith(("# newdoc", "# newpar")) and not line.startswith("# newpar_"):
            lines.append(line)
        elif not line:
            lines.append(line)
            group_end = 0
        elif row[0].isdigit():
            index = int(row[0])
            joined = "SpaceAfter=No" in row[9]
            joined |= index < group_end or (index == group_end and group_joined)
            # Features that a word's form does not show only multiply the tags.
            hidden = ["Typo", "Style", "ExtPos"] + ["Number", "Person"] * (row[4] in ("VBD", "VBP"))
            kept = [feature for feature in row[5].split("|") if feature.split("=")[0] not in hidden]
            row[5] = "|".join(kept) or "_"
            lines.append("\t".join([*row[:8], "_", "SpaceAfter=No" if joined else "_"]))
        elif len(row) == 10 and "-" in row[0]:
            group_end, group_joined = int(row[0].split("-")[1]), "SpaceAfter=No" in row[9]
    return "\n".join(lines)


def read_split(split: str) -> udpipe.Sentences:
    sentences = udpipe.Sentences()
    reader = udpipe.InputFormat.newConlluInputFormat()
    for conllu in (ewt_documents(split) | gum_documents(split)).values():
        reader.setText(_plain_conllu(conllu))
        while reader.nextSentence(sentence := udpipe.Sentence()):
            sentences.push_back(sentence)
    return sentences


def main() -> None:
    train, heldout = read_split("train"), read_split("dev")
    WORK.mkdir(exist_ok=True)
    DICTIONARY.write_text("".join(dictionary_lines(set(word_concepts()))))
    options = dict.fromkeys(OPTIONS, "none")
    for component, settings in OPTIONS.items():
        checkpoint = WORK / f"udpipe-{component}.udpipe"
        if not checkpoint.exists():
            options[component] = settings
            error = udpipe.ProcessingError()
            model = udpipe.Trainer.train(
                "morphodita_parsito",
                train,
                heldout,
                options["tokenizer"],
                options["tagger"],
                options["parser"],
                error,
            )
            if error.occurred():
                raise SystemExit(error.message)
            checkpoint.write_bytes(model)
        options[component] = f"from_model=file:{checkpoint}"
    (WEIGHTS / "english.udpipe").write_bytes(checkpoint.read_bytes())


if __name__ == "__main__":
    main()
