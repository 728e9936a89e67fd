"""A dictionary of inflected forms for the UDPipe tagger, from WordNet 3.0's lemmas and exceptions.

The treebanks alone lack most forms of most words, and the tagger's guesses at them go wrong.
"""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

WORDNET = Path(os.environ.get("WNSEARCHDIR", "/usr/share/wordnet"))
_TAGS = {
    "NN": [("NOUN", "Number=Sing")],
    "NNS": [("NOUN", "Number=Plur")],
    "JJ": [("ADJ", "Degree=Pos")],
    "JJR": [("ADJ", "Degree=Cmp")],
    "JJS": [("ADJ", "Degree=Sup")],
    "RB": [("ADV", "_")],
    "VB": [("VERB", "VerbForm=Inf"), ("VERB", "Mood=Imp|VerbForm=Fin")],
    "VBP": [("VERB", "Mood=Ind|Tense=Pres|VerbForm=Fin")],
    "VBZ": [("VERB", "Mood=Ind|Number=Sing|Person=3|Tense=Pres|VerbForm=Fin")],
    "VBD": [("VERB", "Mood=Ind|Tense=Past|VerbForm=Fin")],
    "VBG": [("VERB", "VerbForm=Ger"), ("VERB", "Tense=Pres|VerbForm=Part")],
    "VBN": [("VERB", "Tense=Past|VerbForm=Part"), ("VERB", "Tense=Past|VerbForm=Part|Voice=Pass")],
}
_LONGEST_COMPARED = 6


def _with_ending(lemma: str, ending: str) -> str:
    if ending == "s":
        return (
            re.sub(r"(?<=[^aeiou])y$", "ie", lemma)
            + "e" * lemma.endswith(("s", "x", "z", "ch", "sh"))
            + "s"
        )
    if ending == "ing":
        return re.sub(r"(?<=[^eoy])e$", "", lemma) + ending
    return re.sub(r"(?<=[^aeiou])y$", "i", lemma).removesuffix("e") + ending


def _forms(part: str, lemma: str, irregular: list[str]) -> Iterator[tuple[str, str]]:
    def inflected(ending: str) -> list[str]:
        return [form for form in irregular if form.endswith(ending)] or [
            _with_ending(lemma, ending)
        ]

    if part == "noun":
        yield lemma, "NN"
        yield from ((form, "NNS") for form in irregular or inflected("s"))
    elif part == "verb":
        yield from ((lemma, tag) for tag in ("VB", "VBP"))
        yield from ((form, "VBZ") for form in inflected("s"))
        yield from ((form, "VBG") for form in inflected("ing"))
        past = [form for form in irregular if not form.endswith(("ing", "s"))] or inflected("ed")
        yield from ((form, tag) for form in past for tag in ("VBD", "VBN"))
    else:
        yield lemma, "JJ" if part == "adj" else "RB"
        if part == "adj" and len(lemma) <= _LONGEST_COMPARED:
            yield from ((form, "JJR") for form in inflected("er"))
            yield from ((form, "JJS") for form in inflected("est"))


def dictionary_lines(known: set[str]) -> Iterator[str]:
    """UDPipe's `dictionary_file`, for the lemmas in `known` and those that SemCor uses."""
    for part in ("noun", "verb", "adj", "adv"):
        irregular = defaultdict(list)
        for form, *lemmas in map(str.split, (WORDNET / f"{part}.exc").read_text().splitlines()):
            for lemma in lemmas:
                irregular[lemma].append(form)
        for line in (WORDNET / f"index.{part}").read_text().splitlines():
            lemma, _, senses, *rest = line.split() if line[0] != " " else ("", "", "")
            if lemma.isalpha() and len(lemma) > 2:
                is_used = rest[-int(senses) - 1] != "0"
                if is_used or (lemma in known and (len(lemma) > 4 or part == "verb")):
                    for form, xpos in _forms(part, lemma, irregular[lemma]):
                        yield from (
                            f"{form}\t{lemma}\t{upos}\t{xpos}\t{feats}\n"
                            for upos, feats in _TAGS[xpos]
                        )
