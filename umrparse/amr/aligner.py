"""Finds the words that evoke each node of a graph that came without alignments."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from os.path import commonprefix

from umrparse.amr.candidates import CandidateFinder
from umrparse.amr.lexicon import Lexicon, shipped_lexicon
from umrparse.amr.names import find_name
from umrparse.amr.sketch import INVERSE_MARK, NAME, Item, Sketch, to_sketch
from umrparse.document import Token
from umrparse.graph import Graph, Node, without_sense

# Scores are rough log-probabilities.
_OWN_WORD = 1.0
_OTHER_SENSE = 0.5
_SAME_PREFIX = -1.5
_FREE_WORD = -4.5
_TAKEN_WORD = -4.0
_DISTANCE = -0.5
_PREFIX_LENGTH = 4
_ROUNDS = 3


def neighbours(sketch: Sketch) -> list[list[tuple[str, int]]]:
    """For each item, its roles as meant (`^` for incoming ones) and the items at their far ends."""
    around: list[list[tuple[str, int]]] = [[] for _ in sketch.items]
    for parent, written, child in sketch.arcs:
        role = written.removeprefix(INVERSE_MARK)
        source, target = (parent, child) if role == written else (child, parent)
        around[source].append((role, target))
        around[target].append((INVERSE_MARK + role, source))
    return around


class Aligner:
    """Matches concepts to words, and settles doubts by keeping neighbouring nodes close."""

    def __init__(self, lexicon: Lexicon | None = None) -> None:
        self._lexicon = lexicon or shipped_lexicon()
        self._finder = CandidateFinder(self._lexicon)

    def align(self, graph: Graph, words: Sequence[Token]) -> Graph:
        """A copy of `graph` in which every node has words. Given alignments are kept."""
        sketch = to_sketch(graph)
        self.align_sketch(sketch, words)
        aligned = graph.copy()
        for item in sketch.items:
            if isinstance(item.origin, str):
                aligned.nodes[item.origin] = Node(item.label, item.words)
            else:
                attribute = aligned.attributes[item.origin]
                aligned.attributes[item.origin] = replace(attribute, tokens=item.words)
        return aligned

    def align_sketch(self, sketch: Sketch, words: Sequence[Token]) -> None:
        if not words:
            return
        items, around = sketch.items, neighbours(sketch)
        self._align_names(items, words)
        matches = self._matches(words)
        options = {i: self._options(x, matches, words) for i, x in enumerate(items) if not x.words}
        emptiness = [self._lexicon.cues.get(w.lemma.lower(), {}).get("", 0.0) for w in words]
        order = sorted(
            options, key=lambda i: (-max(options[i].values(), default=-9), len(options[i]))
        )
        for round_number in range(_ROUNDS):
            for index in order:
                if round_number or options[index]:
                    items[index].words = ()
                    items[index].words = self._best(index, items, around, options[index], emptiness)

    def _align_names(self, items: list[Item], words: Sequence[Token]) -> None:
        taken = {word for item in items if item.label == NAME for word in item.words}
        for item in sorted(items, key=lambda item: -len(item.name_parts)):
            if item.name_parts and not item.words:
                item.words = find_name(item.name_parts, words, taken, self._lexicon)
                taken.update(item.words)

    def _matches(self, words: Sequence[Token]) -> dict[str, dict[int, float]]:
        """Label to the words that can evoke it, with their scores."""
        matches: dict[str, dict[int, float]] = defaultdict(dict)
        for index, found in enumerate(self._finder.find(words)):
            for label, share in self._lexicon.cues.get(words[index].lemma.lower(), {}).items():
                matches[label][index] = math.log(share)
            for label in found:
                matches[without_sense(label)][index] = _OTHER_SENSE
            for label in found:
                matches[label][index] = _OWN_WORD
        return matches

    @staticmethod
    def _options(
        item: Item, matches: dict[str, dict[int, float]], words: Sequence[Token]
    ) -> dict[int, float]:
        stem = without_sense(item.label)
        similar = {
            index: _SAME_PREFIX
            for index, word in enumerate(words)
            if len(commonprefix([stem.strip('="'), word.text.lower()])) >= _PREFIX_LENGTH
        }
        parts = stem.split("-")
        spelt = {
            index: _OTHER_SENSE
            for index in matches.get(parts[0], ())
            if all(index + offset in matches.get(part, ()) for offset, part in enumerate(parts))
        }
        return similar | spelt | matches.get(stem, {}) | matches.get(item.label, {})

    def _best(
        self,
        index: int,
        items: list[Item],
        around: list[list[tuple[str, int]]],
        options: dict[int, float],
        emptiness: list[float],
    ) -> tuple[int, ...]:
        label, sharing = items[index].label, self._lexicon.sharing
        placed = [(role, items[other]) for role, other in around[index] if items[other].words]
        users: dict[int, list[Item]] = defaultdict(list)
        for item in items:
            for word in item.words:
                users[word].append(item)
        scores: dict[tuple[int, ...], float] = {
            (word,): _FREE_WORD + 2 * math.log(1.01 - empty)
            for word, empty in enumerate(emptiness)
            if word not in users
        }
        for word, score in options.items():
            rivals = users.get(word, [])
            adjacent = any(word in other.words for _, other in placed)
            if any(rival.label == label for rival in rivals):
                score += 2 * _TAKEN_WORD
            elif rivals and not adjacent:
                score += _TAKEN_WORD / 2
            scores[word,] = score
        for role, other in placed:
            share = sharing.get(f"{label} {role}", sharing.get(role, 0.0))
            score = 0.0 if role == NAME else 1.5 * math.log(share + 0.005)
            if role != NAME and any(rival.label == label for rival in users[other.words[0]]):
                score += _TAKEN_WORD
            scores[other.words] = max(score, scores.get(other.words, score))

        is_unique = sum(item.label == label for item in items) == 1
        own_words = [word for word, score in options.items() if is_unique and score == _OWN_WORD]

        def total(span: tuple[int, ...]) -> float:
            gaps = [math.log1p(abs(other.words[0] - span[0])) for _, other in placed]
            # A node that several words refer to belongs to the first of them.
            lateness = sum(word < span[0] and word not in users for word in own_words)
            return scores[span] + _DISTANCE * (sum(gaps) / math.sqrt(len(gaps) or 1) + lateness)

        return max(scores, key=total, default=(0,))
