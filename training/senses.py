"""Makes the sense model. Run `python -m training.senses` whenever the encoder's adapters change."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import torch
from scipy.optimize import minimize
from torch import Tensor

from training.senses_states import COMPONENTS, encoded
from training.senses_texts import Database, Texts, all_texts, read_database, read_semcor
from training.senses_vectors import Descriptions, Space, Uses, learn_space
from umrparse.layers.disambiguation import (
    EVIDENCE,
    SENSE_MODEL,
    Candidates,
    Disambiguator,
    SenseModel,
)
from umrparse.layers.inventory import Floats, Indices, Inventory
from umrparse.layers.wordnet import open_wordnet

# Every ninth file is held out until the weights of the evidence are chosen.
_HELD_OUT = 9
_CONFIDENT = 0.7
# Vectors are stored as bytes, but with fewer levels, which compress better.
_LEVELS = 20
logger = logging.getLogger(__name__)


def _queries(space: Space, uses: Uses) -> Floats:
    return torch.cat([space.word(part.float()) for part in uses.states.split(8192)]).numpy()


def _vectors(space: Space, known: Descriptions, uses: Uses) -> Tensor:
    vectors = space.senses(known.glosses.float(), known.usage(uses).float(), known.categories)
    return (_LEVELS * vectors / vectors.abs().amax(1, keepdim=True)).round().to(torch.int8)


def _frequencies(inventory: Inventory, answers: Sequence[int], ranked: bool) -> Floats:
    """WordNet ranks senses by all of SemCor, so the ranks would betray the held-out files."""
    ranks = np.array([rank for entry in inventory.entries.values() for rank in range(len(entry))])
    counts = np.bincount(answers, minlength=len(ranks))
    frequencies: Floats = np.log(counts + (1 / (ranks + 1) if ranked else 0.5)).astype(np.float32)
    return frequencies


def _fit_weights(
    model: SenseModel, queries: Floats, held: Uses, kinds: int = len(EVIDENCE)
) -> tuple[Floats, float]:
    """The likeliest weights for the first `kinds` of evidence; the accuracy on ambiguous words."""
    passages = Disambiguator(model).evidence(queries, held.targets)
    rows = [row for row, target in enumerate(held.targets) if len(target.senses) > 1]
    counted = np.isin(Candidates(held.targets).owners, rows)
    evidence = np.concatenate([part for _, part in passages])[counted, :kinds]
    candidates = Candidates([held.targets[row] for row in rows])
    right = candidates.senses == np.array(held.answers)[rows][candidates.owners]

    def loss(weights: Floats) -> tuple[float, Floats]:
        shares = candidates.softmax(evidence @ weights)
        return -np.log(shares[right]).mean(), (shares - right) @ evidence / len(rows)

    weights = minimize(loss, np.zeros(kinds), jac=True).x
    scores = evidence @ weights
    best = np.lexsort((-scores, candidates.owners))[candidates.starts]
    return np.pad(weights, (0, len(EVIDENCE) - kinds)).astype(np.float32), 100 * right[best].mean()


def _gloss_edges(model: SenseModel, space: Space, glosses: Uses) -> Indices:
    """Links each synset to the confident senses of its gloss. Its own sense is context for them."""
    sense_of = dict(zip(model.synsets.tolist(), range(len(model.synsets)), strict=True))
    targets = [
        target if target.senses else replace(target, senses=range(own, own + 1))
        for target, own in zip(
            glosses.targets, map(sense_of.__getitem__, glosses.sources), strict=True
        )
    ]
    chosen = Disambiguator(model).choose(_queries(space, glosses), targets, connected=False)
    senses, confidences = map(np.array, zip(*chosen, strict=True))
    edges = np.column_stack([glosses.sources, model.synsets[senses]])
    kept: Indices = edges[(confidences >= _CONFIDENT) & (edges[:, 0] != edges[:, 1])]
    return kept


def _folded(space: Space, states: Mapping[str, Tensor]) -> tuple[Tensor, Tensor]:
    """The projection and bias that read the encoder's states instead of their components."""
    halves = [states["basis"] @ half for half in space.word.weight.T.split(COMPONENTS)]
    projection = torch.cat(halves).half()
    return projection, space.word.bias - states["mean"].repeat(2) @ projection.float()


def make_model(
    database: Database, texts: Mapping[str, Texts], verbs: Texts, states: Mapping[str, Tensor]
) -> SenseModel:
    semcor, glosses, examples = (
        Uses.of(name, texts, states) for name in ("semcor", "glosses", "examples")
    )
    train, held = (
        semcor.subset([n for n, s in enumerate(semcor.sources) if (s % _HELD_OUT == 0) == is_held])
        for is_held in (False, True)
    )
    inventory, known = database.inventory, Descriptions(database, glosses)
    space = learn_space(known, train, examples)
    projection, bias = _folded(space, states)
    model = SenseModel(
        keys=np.frombuffer("\n".join(inventory.keys).encode(), np.uint8),
        synsets=inventory.synsets,
        frequencies=_frequencies(inventory, train.answers + verbs.answers, ranked=False),
        edges=database.edges,
        covered=known.covered.int().numpy(),
        vectors=_vectors(space, known, train).numpy(),
        projection=projection.numpy(),
        bias=bias.numpy(),
        weights=np.zeros(len(EVIDENCE), np.float32),
    )
    queries = _queries(space, held)

    def fitted(model: SenseModel, title: str, kinds: int = len(EVIDENCE)) -> SenseModel:
        weights, accuracy = _fit_weights(model, queries, held, kinds)
        logger.info("held-out accuracy %.2f with %s; weights %s", accuracy, title, weights.round(2))
        return replace(model, weights=weights)

    fitted(model, "vectors alone", 1)
    fitted(model, "frequency and the lemma's other uses", 3)
    model = fitted(model, "PageRank")
    pairs = np.concatenate([model.edges, _gloss_edges(model, space, glosses)])
    edges = np.asfortranarray(np.unique(np.sort(pairs), axis=0))  # Columns compress better.
    return replace(
        fitted(replace(model, edges=edges), "edges from glosses"),
        frequencies=_frequencies(inventory, semcor.answers + verbs.answers, ranked=True),
        vectors=_vectors(space, known, semcor + examples).numpy(),
    )


def main() -> None:
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    wordnet = open_wordnet()
    database = read_database(wordnet)
    # These files have only their verbs tagged. They are counted, but not worth encoding.
    verbs = read_semcor(database.inventory, ("brownv",))
    texts = all_texts(wordnet, database, verbs)
    make_model(database, texts, verbs, encoded(texts)).save(SENSE_MODEL)


if __name__ == "__main__":
    main()
