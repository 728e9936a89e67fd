"""Runs the optional layers that were asked for."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from torch import Tensor

from umrparse.document import Document, Sentence
from umrparse.errors import InputError
from umrparse.layers.relations import RelationFinder
from umrparse.layers.results import OPTIONAL_LAYERS, Predicate, WordSense
from umrparse.layers.roles import RoleLabeller
from umrparse.layers.verbatlas import read_verbatlas
from umrparse.syntax.regroup import token_spans


def _check(names: Sequence[str], resources: dict[str, tuple[Path | None, str]]) -> None:
    for name in [names] if isinstance(names, str) else names:
        if isinstance(names, str) or name not in OPTIONAL_LAYERS:
            raise InputError(f"{name!r}: layers are a list of {', '.join(OPTIONAL_LAYERS)}")
    for resource, (path, layer) in resources.items():
        if path and layer not in names:
            raise InputError(f"{resource} is read only by the layer {layer!r}, which is off")


class OptionalLayers:
    def __init__(
        self,
        names: Sequence[str],
        heuristics: Path | None = None,
        wordnet: Path | None = None,
        syntagnet: Path | None = None,
        verbatlas: Path | None = None,
    ) -> None:
        resources = {"WordNet": (wordnet, "senses"), "SyntagNet": (syntagnet, "senses")}
        _check(names, resources | {"VerbAtlas": (verbatlas, "roles")})
        self._senses = self._roles = None
        if "senses" in names:
            from umrparse.layers.senses import SenseTagger  # NLTK takes a second to import.

            self._senses = SenseTagger(wordnet, syntagnet)
        if "roles" in names:
            self._roles = RoleLabeller(read_verbatlas(verbatlas) if verbatlas else {})
        self._relations = RelationFinder(heuristics) if "relations" in names else None

    def add(self, parsed: Sequence[Sentence], states: Sequence[Tensor], result: Document) -> None:
        """Fill the empty layers of `result`, which is `parsed` over the user's tokens."""
        owners = [_owners(*pair) for pair in zip(result.sentences, parsed, strict=True)]
        if self._senses:
            tagged = self._senses.tag(parsed, states)
            for sentence, senses, own in zip(result.sentences, tagged, owners, strict=True):
                sentence.senses = sentence.senses or tuple(_senses_over(senses, own))
        if self._roles:
            labelled = map(self._roles.label, parsed, states)
            for sentence, found, own in zip(result.sentences, labelled, owners, strict=True):
                sentence.predicates = sentence.predicates or tuple(_predicates_over(found, own))
        if self._relations:
            related = self._relations.find(Document(list(parsed)))
            for sentence, facts in zip(result.sentences, related, strict=True):
                sentence.facts = sentence.facts or facts


def _owners(given: Sentence, parsed: Sentence) -> list[int]:
    """The token of `given` that each word of `parsed` is part of."""
    spans = token_spans(given.tokens, parsed.tokens)
    return [index for index, span in enumerate(spans) for _ in span]


def _senses_over(senses: Sequence[WordSense], owners: list[int]) -> Iterator[WordSense]:
    for sense in senses:
        yield replace(sense, tokens=tuple(dict.fromkeys(owners[word] for word in sense.tokens)))


def _predicates_over(predicates: Iterator[Predicate], owners: list[int]) -> Iterator[Predicate]:
    for predicate in predicates:
        arguments = tuple(
            replace(a, head=owners[a.head], first=owners[a.first], last=owners[a.last])
            for a in predicate.arguments
        )
        yield replace(predicate, token=owners[predicate.token], arguments=arguments)
