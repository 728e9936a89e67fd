"""Derive the AMR lexicon from PropBank's frames, ISI's word lists and our aligned labels."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import asdict

from training.readers.isi_lists import frame_roles, list_lines
from training.readers.propbank import ewt_predicates, frame_aliases
from umrparse.amr.aligner import neighbours
from umrparse.amr.candidates import RELATIONS
from umrparse.amr.lexicon import LEXICON, Lexicon
from umrparse.amr.names import name_key, written_parts
from umrparse.amr.sketch import Sketch
from umrparse.document import Token
from umrparse.graph import without_sense
from umrparse.tables import read_table

Aligned = Sequence[tuple[Sequence[Token], Sketch]]
_ADJECTIVE_ENDINGS = ("an", "ese", "ish", "i", "ic", "ine")


def word_concepts() -> dict[str, dict[str, str]]:
    concepts: dict[str, dict[str, str]] = defaultdict(dict)

    def relate(word: str, frame: str, relation: str) -> None:
        first, *particles = re.split(r"[_ -]", word.lower())
        if frame in frame_roles() and (not particles or "-" in without_sense(frame)):
            concepts[first].setdefault(frame, "phrasal" if particles else relation)

    for frame, word, part_of_speech in frame_aliases():
        if part_of_speech in RELATIONS:
            relate(word, frame, part_of_speech)
    for frame in frame_roles():
        relate(without_sense(frame), frame, "v")
    for line in list_lines("verbalization-list-v1.06.txt"):
        if match := re.match(r"(?:MAYBE-)?VERBALIZE (\S+) TO (.*)", line):
            for frame in re.findall(r"\S+-\d\d", match[2]):
                relate(match[1], frame, "actor" if "-of" in match[2] else "derived")
    for line in list_lines("morph-verbalization-v1.01.txt"):
        if match := re.match(r'::DERIV-VERB "(\S+)"', line):
            for kind, noun in re.findall(r'::DERIV-NOUN(\S*) "([^"]+)"', line):
                for frame, relation in list(concepts.get(match[1], {}).items()):
                    if relation == "v":
                        relate(noun, frame, "actor" if kind else "derived")
    return concepts


def _usual_frames() -> list[str]:
    counts = Counter(
        predicate.frame
        for sentences in ewt_predicates().values()
        for _, predicates in sentences
        for predicate in predicates
    )
    return sorted({without_sense(f): f for f, _ in reversed(counts.most_common())}.values())


def _nationalities() -> dict[str, list[str]]:
    return {
        name.strip().lower() + plural: row["title"].split("_(")[0].split("_")
        for row in read_table("wiki-known")
        for name in row["names"].split(",")
        for plural in ("", "s")
        if row["type"] == "country" and name.endswith(_ADJECTIVE_ENDINGS)
        if "_of_" not in row["title"]
    }


def _names(aligned: Aligned) -> dict[str, list[str]]:
    readings: dict[str, Counter[tuple[str, ...]]] = defaultdict(Counter)
    for words, sketch in aligned:
        for item in sketch.items:
            if item.name_parts and item.words:
                texts = [words[index].text for index in item.words]
                same = name_key(item.name_parts) in (
                    name_key(texts),
                    name_key(written_parts(texts)),
                )
                readings[name_key(texts)][() if same else item.name_parts] += 1
    names = {}
    for key, counts in readings.items():
        [(parts, count)] = counts.most_common(1)
        # One odd label must not rename everyone who is called Bob.
        is_derived = key.endswith(_ADJECTIVE_ENDINGS) and key[:3] == name_key(parts)[:3]
        is_shortened = len(key) <= 2 or name_key(parts).startswith(f"{key} ")
        if parts and not is_shortened and (count >= 2 or is_derived):
            names[key] = list(parts)
    return names


def _cues(aligned: Aligned) -> dict[str, dict[str, float]]:
    uses: Counter[str] = Counter()
    evoked: dict[str, Counter[str]] = defaultdict(Counter)
    for words, sketch in aligned:
        for index, word in enumerate(words):
            items = [item for item in sketch.items if index in item.words]
            if not any(item.name_parts for item in items):
                uses[word.lemma.lower()] += 1
                evoked[word.lemma.lower()].update({item.label for item in items} or {""})
    cues = {}
    for lemma, labels in evoked.items():
        shares = {label: round(count / (uses[lemma] + 1), 3) for label, count in labels.items()}
        cues[lemma] = {k: v for k, v in shares.items() if v > 0.003 and without_sense(k) != lemma}
    return {lemma: shares for lemma, shares in cues.items() if shares}


def _sharing(aligned: Aligned) -> dict[str, float]:
    seen: Counter[str] = Counter()
    shared: Counter[str] = Counter()
    for _, sketch in aligned:
        for item, around in zip(sketch.items, neighbours(sketch), strict=True):
            for role, other in around:
                if item.words and sketch.items[other].words:
                    keys = (role, f"{item.label} {role}")
                    seen.update(keys)
                    shared.update(keys if {*item.words} & {*sketch.items[other].words} else ())
    return {key: round(shared[key] / count, 3) for key, count in seen.items() if count >= 8}


def write_lexicon(aligned: Aligned) -> None:
    lexicon = Lexicon(
        dict(word_concepts()),
        frame_roles(),
        _usual_frames(),
        _nationalities() | _names(aligned),
        _cues(aligned),
        _sharing(aligned),
    )
    LEXICON.write_text(json.dumps(asdict(lexicon), separators=(",", ":")), encoding="utf-8")
