"""Wikidata's properties between named entities, found by following paths through the graphs."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from umrparse.document import AUTHOR, Document
from umrparse.exports.index import DocumentIndex, Mention
from umrparse.layers.referents import Referents, extent
from umrparse.layers.relation_rules import Back, Follow, Rule, Skip, Step, Test, read_rules
from umrparse.layers.results import Entity, Fact

_ASSERTED = "full-affirmative"


def _resumptions(words: tuple[str, ...], end: int) -> Iterator[int]:
    """Where the sentence goes on: at once, and after any closing quote or remark in brackets."""
    yield end
    if words[end : end + 1] in (('"',), ("”",)):
        yield (end := end + 1)
    if words[end : end + 1] == ("(",) and ")" in words[end:]:
        yield words.index(")", end) + 1


class _Walker:
    def __init__(self, document: Document) -> None:
        self.index = index = DocumentIndex(document)
        self.referents = Referents(index)
        self._claims = {claim.second: claim for claim in index.relations("modal")}
        self._words = [tuple(map(str.lower, sentence.words)) for sentence in document.sentences]
        self._starting: dict[tuple[int, int], list[str]] = defaultdict(list)
        for variable, mention in index.mentions.items():
            if words := extent(mention):
                self._starting[mention.number, words.start].append(variable)

    def walk(self, steps: Sequence[Step], start: str) -> list[tuple[str, tuple[str, ...]]]:
        """The object and the nodes of each way to take the steps. No node is visited twice."""
        ways: list[tuple[str, tuple[str, ...]]] = [("", (start,))]
        for step in steps:
            if isinstance(step, Test):
                ways = [
                    (path[-1] if step.is_object else found, path)
                    for found, path in ways
                    if self._passes(step, path[-1])
                ]
            elif isinstance(step, Back):
                ways = [(found, path[:-1] or path) for found, path in ways]
            else:
                # Ways that meet go on as one, so that no graph makes their number explode.
                ends = {
                    (found, node): (*path, node)
                    for found, path in ways
                    for node in self._moves(step, self.index.mentions[path[-1]])
                    if node not in path
                }
                ways = [(found, path) for (found, _), path in ends.items()]
            if not ways:
                break
        return ways

    def _passes(self, test: Test, variable: str) -> bool:
        return self.referents.is_any(variable, test.concepts) == test.wanted

    def _moves(self, step: Follow | Skip, mention: Mention) -> Iterator[str]:
        if isinstance(step, Skip):
            yield from self._after(step, mention)
            return
        wholes = [self.index.mentions[e.source] for e in mention.incoming]
        wholes = [
            whole for whole in wholes if mention.variable in self.index.operands(whole.variable)
        ]
        for own in (mention, *wholes):
            ends = own.children(*step.roles)
            ends += [edge.source for edge in own.incoming if f"{edge.role}-of" in step.roles]
            yield from (operand for end in ends for operand in self.index.operands(end))

    def _after(self, step: Skip, mention: Mention) -> Iterator[str]:
        words, end = self._words[mention.number - 1], extent(mention).stop
        for start in _resumptions(words, end) if end else ():
            for run in step.runs:
                if words[start : start + len(run)] == run:
                    yield from self._starting.get((mention.number, start + len(run)), ())

    def entity(self, variable: str) -> Entity | None:
        named = self.referents.named(variable)
        return Entity(self.referents.names[named], variable, named) if named else None

    def events_within(self, path: Sequence[str]) -> Iterator[str]:
        """The events among the words that a path spans."""
        first, last = (self.index.mentions[variable] for variable in (path[0], path[-1]))
        for word in range(extent(first).stop, extent(last).start):
            nodes = self._starting.get((first.number, word), ())
            yield from (node for node in nodes if self.index.mentions[node].values("aspect"))

    def status(self, path: Sequence[str]) -> tuple[str, str]:
        """The modal strength and its source. What no event qualifies, the author asserts."""
        found = []
        for variable in (*path, *filter(None, map(self.referents.copulas.get, path))):
            mention, claim = self.index.mentions[variable], self._claims.get(variable)
            strength = claim.label if claim else _ASSERTED
            if "-" in mention.values("polarity"):
                strength = strength.replace("affirmative", "negative")
            if claim and mention.values("aspect"):
                found.append((strength, self.index.name(claim.first)))
            elif "-" in mention.values("polarity"):
                found.append(("full-negative", AUTHOR))
        qualified = (own for own in found if own != (_ASSERTED, AUTHOR))
        return next(qualified, (_ASSERTED, AUTHOR))


class RelationFinder:
    def __init__(self, heuristics: Path | None = None) -> None:
        self._rules = read_rules(heuristics)

    def find(self, document: Document) -> list[tuple[Fact, ...]]:
        """For each sentence, the facts that it is evidence for."""
        walker = _Walker(document)
        facts: list[dict[tuple[str, str, str], Fact]] = [{} for _ in document.sentences]
        for variable, mention in walker.index.mentions.items():
            if subject := walker.entity(variable):
                for fact in (f for rule in self._rules for f in _facts(walker, rule, subject)):
                    key = fact.subject.name, fact.property, fact.object.name
                    facts[mention.number - 1].setdefault(key, fact)
        return [tuple(own.values()) for own in facts]


def _facts(walker: _Walker, rule: Rule, subject: Entity) -> Iterator[Fact]:
    for variable, path in walker.walk(rule.steps, subject.variable):
        if (other := walker.entity(variable)) and other.name != subject.name:
            goes_by_words = any(isinstance(step, Skip) for step in rule.steps)
            status = walker.status([*path, *walker.events_within(path)] if goes_by_words else path)
            yield from (Fact(subject, *named, other, *status) for named in rule.forward.items())
            yield from (Fact(other, *named, subject, *status) for named in rule.backward.items())
