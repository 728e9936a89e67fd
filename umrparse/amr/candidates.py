"""The labels that can be made from a word itself, each with the way it was made."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from umrparse.amr.lexicon import Lexicon
from umrparse.amr.numbers import number_values
from umrparse.amr.sketch import constant_label
from umrparse.document import Token
from umrparse.formats.symbols import safe_concept, safe_string
from umrparse.graph import without_sense

KINDS = (
    *("lemma", "form", "stem", "adverb", "negated", "hyphenated", "phrasal"),
    *("string", "number", "other-number"),
)
# How the lexicon relates a word to a concept: PropBank's parts of speech, and ISI's lists.
RELATIONS = ("self", "v", "n", "j", "derived", "actor")
_INFLECTIONS = [("s", ""), ("es", ""), ("ies", "y"), ("ed", ""), ("ed", "e"), ("ied", "y")]
_INFLECTIONS += [("ing", ""), ("ing", "e"), ("er", ""), ("er", "e"), ("ness", ""), ("able", "")]
_ADVERB_ENDINGS = (("ily", "y"), ("bly", "ble"), ("ically", "ic"), ("ly", ""))
_NEGATIVE_PREFIX = re.compile(r"^(?:un|in|im|il|ir|non|dis|anti)-?(?=...)|(?<=...)less$")
_PARTICLE_REACH = 6

# Label to its kind and its relation.
Candidates = dict[str, tuple[str, str]]


def _with_endings(word: str, endings: Sequence[tuple[str, str]]) -> Iterator[str]:
    for old, new in endings:
        if word.endswith(old) and len(word) > len(old) + 1:
            yield word.removesuffix(old) + new


class CandidateFinder:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._of_word = lru_cache(maxsize=100_000)(self._context_free)

    def _context_free(
        self, text: str, lemma: str, is_verb: bool
    ) -> tuple[Candidates, dict[str, list[str]]]:
        """The candidates that hold anywhere, and the frames that need further words."""
        form = text.lower()
        found: Candidates = {}
        phrasal: dict[str, list[str]] = {}
        if not any(character.isalnum() for character in form):
            return found, phrasal
        bases = [(lemma, "lemma"), (form, "form")]
        bases += [(base, "adverb") for base in _with_endings(form, _ADVERB_ENDINGS)]
        bases += [(_NEGATIVE_PREFIX.sub("", base), "negated") for base, _ in bases]
        known = self._lexicon.concepts
        bases += [(base, "stem") for base in _with_endings(form, _INFLECTIONS) if base in known]
        for base, kind in bases:
            if base[:1].isalpha():
                found.setdefault(safe_concept(base), (kind, "self"))
            for concept, relation in known.get(base, {}).items():
                first, *particles = without_sense(concept).split("-")
                if relation == "phrasal":
                    phrasal[concept] = particles if first == base else [first]
                else:
                    found.setdefault(concept, (kind, relation))
        if is_verb and lemma.isalpha() and all(label == without_sense(label) for label in found):
            # PropBank lacks it. AMR reads "refloat" as floating again, and coins other frames.
            repeated = known.get(lemma.removeprefix("re"), {})
            found |= {
                frame: ("stem", "v") for frame, relation in repeated.items() if relation == "v"
            }
            found[f"{safe_concept(lemma)}-01"] = ("lemma", "v")
        found[constant_label(safe_string(text), quoted=True)] = ("string", "self")
        return found, phrasal

    def find(self, words: Sequence[Token]) -> list[Candidates]:
        forms = [word.text.lower() for word in words]
        lemmas = [word.lemma.lower() or form for word, form in zip(words, forms, strict=True)]
        sentence = []
        for index, word in enumerate(words):
            fixed, phrasal = self._of_word(word.text, lemmas[index], word.upos == "VERB")
            found = dict(fixed)
            reach = slice(index + 1, index + _PARTICLE_REACH)
            for concept, particles in phrasal.items():
                if all(part in forms[reach] or part in lemmas[reach] for part in particles):
                    found.setdefault(concept, ("phrasal", "v"))
            if found and forms[index + 1 : index + 2] == ["-"] and index + 2 < len(words):
                joined = f"{forms[index]}-{lemmas[index + 2]}"
                found.setdefault(safe_concept(joined), ("hyphenated", "self"))
            for rank, value in enumerate(number_values(forms, index)):
                found[constant_label(value)] = ("other-number" if rank else "number", "self")
            sentence.append(found)
        return sentence
