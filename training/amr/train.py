"""Train the encoder's adapters and the AMR members: `python -m training.amr.train`.

The run saves a checkpoint and the shipped weights as it goes, and resumes where it stopped.
"""

import json
import pickle
import random
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import click
import torch
from safetensors.torch import save_file
from torch import Tensor, nn

from training.amr.adapters import adapter_weights, add_adapters
from training.amr.examples import Example, graph_examples, side_examples
from training.amr.side_tasks import SideTasks
from training.amr.targets import (
    GraphBatch,
    Target,
    build_vocabulary,
    graph_loss,
    graph_target,
    sense_loss,
)
from training.dropout import use_pooled_dropout
from training.paths import WORK
from umrparse.amr.lexicon import shipped_lexicon
from umrparse.amr.members import MEMBERS
from umrparse.amr.network import DESIGNS, Member
from umrparse.amr.vocabulary import Vocabulary
from umrparse.encoder.encoder import ADAPTERS, Encoder, length_batches, pad_words, pool_words
from umrparse.encoder.network import WIDTH
from umrparse.encoder.pieces import Window

CHECKPOINT = WORK / "amr-checkpoint.pt"
EXAMPLES = WORK / "amr-examples.pickle"
_BATCH_PIECES = 480
_MAX_WORDS = 90
_LEARNING_RATES = {"network": 6e-4, "members": 1.2e-3, "side": 1.2e-3}
_WARM_UP_STEPS = 200
_DECAY_SHARE = 0.6
_SIDE_WEIGHT = 0.5
_SAVE_EVERY = 500


@dataclass(frozen=True, slots=True)
class Prepared:
    example: Example
    window: Window
    lower: Tensor
    target: Target | None


def _prepare(
    examples: Sequence[Example], encoder: Encoder, vocabulary: Vocabulary
) -> list[Prepared]:
    """Run the frozen layers once."""
    split = ((e, encoder.tokenizer.windows([word.text for word in e.words])) for e in examples)
    kept = [(e, ws[0]) for e, ws in split if len(ws) == 1 and len(e.words) <= _MAX_WORDS]
    prepared = []
    for indices in length_batches([len(window.ids) for _, window in kept], 1024):
        windows = [kept[index][1] for index in indices]
        lengths = [len(window.ids) for window in windows]
        lower = encoder.network.lower(torch.tensor([i for w in windows for i in w.ids]), lengths)
        for index, states in zip(indices, lower.split(lengths), strict=True):
            example, window = kept[index]
            target = graph_target(example, vocabulary) if example.sketch else None
            prepared.append(Prepared(example, window, states, target))
    return prepared


def _endless_batches(prepared: list[Prepared]) -> Iterator[list[Prepared]]:
    while True:
        random.shuffle(prepared)
        batches = list(length_batches([len(p.window.ids) for p in prepared], _BATCH_PIECES))
        random.shuffle(batches)
        yield from ([prepared[index] for index in batch] for batch in batches)


class Learner(nn.Module):
    def __init__(self, encoder: Encoder, vocabulary: Vocabulary, side: SideTasks) -> None:
        super().__init__()
        add_adapters(encoder.network)
        self.network, self.vocabulary, self.side = encoder.network, vocabulary, side
        self.members = nn.ModuleDict({n: Member(d, vocabulary) for n, d in DESIGNS.items()})
        self.dropout = nn.Dropout(0.1)
        use_pooled_dropout(self)

    def forward(self, batch: Sequence[Prepared]) -> dict[str, Tensor]:
        windows, examples = [p.window for p in batch], [p.example for p in batch]
        lower = torch.cat([p.lower for p in batch])
        upper = self.network.upper(self.dropout(lower), [len(window.ids) for window in windows])
        words = pool_words(torch.cat([lower, upper], dim=1), windows).bfloat16()
        states, mask = pad_words(words, [len(window.sizes) for window in windows])
        losses = {"side": _SIDE_WEIGHT * self.side(states[..., WIDTH:], mask, examples)}
        members = [member for member in self.members.values() if isinstance(member, Member)]
        if targets := [p.target for p in batch if p.target]:
            graphs = GraphBatch(targets)
            parts = torch.stack([graph_loss(m, states, mask, graphs) for m in members]).mean(0)
            return losses | dict(
                zip(("label", "name", "parent", "arc", "role"), parts, strict=True)
            )
        sense = sense_loss(random.choice(members), states, mask, examples, self.vocabulary)
        return {"treebank": losses["side"], "sense": sense / len(members)}

    def ship(self, labels: dict[str, list[str]]) -> None:
        save_file(adapter_weights(self.network), ADAPTERS)
        weights = {name: value.half() for name, value in self.members.state_dict().items()}
        save_file(weights, MEMBERS, {"vocabulary": json.dumps(labels)})


def _learning_share(step: int, steps: int) -> float:
    return min((step + 1) / _WARM_UP_STEPS, 1, (steps - step) / (_DECAY_SHARE * steps))


def _side_share(step: int, steps: int) -> float:
    """The treebanks fill two batches in five at first, and one in ten at the end."""
    return 0.4 - 0.3 * step / steps


@click.command(help=__doc__)
@click.option("--steps", default=11_000)
def main(steps: int) -> None:
    if not EXAMPLES.exists():
        EXAMPLES.write_bytes(pickle.dumps((graph_examples(), list(side_examples()))))
    graphs, treebanks = pickle.loads(EXAMPLES.read_bytes())
    saved = torch.load(CHECKPOINT) if CHECKPOINT.exists() else {}
    start = saved.get("step", 0)
    random.seed(start)
    torch.manual_seed(start)
    labels = saved.get("labels") or build_vocabulary(graphs + treebanks, shipped_lexicon())
    vocabulary = Vocabulary(**labels, lexicon=shipped_lexicon())
    encoder = Encoder(adapters=None)
    encoder.network.bfloat16()
    streams = [
        _endless_batches(_prepare(part, encoder, vocabulary)) for part in (graphs, treebanks)
    ]
    learner = Learner(encoder, vocabulary, SideTasks(graphs + treebanks))
    trained = {name: p for name, p in learner.named_parameters() if p.requires_grad}
    groups = [
        {"params": [p for name, p in trained.items() if name.startswith(part)], "peak": rate}
        for part, rate in _LEARNING_RATES.items()
    ]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.05, fused=True)
    if saved:
        learner.load_state_dict(saved["weights"], strict=False)
        optimiser.load_state_dict(saved["optimiser"])

    recent: dict[str, float] = {}
    for step in range(start + 1, steps + 1):
        for group in optimiser.param_groups:
            group["lr"] = group["peak"] * _learning_share(step - 1, steps)
        with torch.autocast("cpu", torch.bfloat16):
            losses = learner(next(streams[random.random() < _side_share(step, steps)]))
        optimiser.zero_grad()
        torch.autograd.backward(torch.stack(list(losses.values())).sum() / _BATCH_PIECES)
        nn.utils.clip_grad_norm_(trained.values(), 2.0, foreach=True)
        optimiser.step()
        for name, loss in losses.items():
            recent[name] = 0.98 * recent.get(name, loss.item()) + 0.02 * loss.item()
        if step % 100 == 0:
            report = " ".join(f"{name} {value:.0f}" for name, value in sorted(recent.items()))
            click.echo(f"{time.strftime('%X')} step {step}: {report}", err=True)
        if step % _SAVE_EVERY == 0 or step == steps:
            state = {"weights": trained, "optimiser": optimiser.state_dict()}
            torch.save(state | {"step": step, "labels": labels}, CHECKPOINT.with_suffix(".new"))
            CHECKPOINT.with_suffix(".new").replace(CHECKPOINT)
            learner.ship(labels)


if __name__ == "__main__":
    main()
