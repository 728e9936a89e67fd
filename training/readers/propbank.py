"""PropBank's frames, and its predicates on the text of EWT."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath

from training.paths import archive_texts


@dataclass(frozen=True, slots=True)
class Predicate:
    word: int
    frame: str
    arguments: list[tuple[str, range]]


def amr_name(roleset: str) -> str:
    return roleset.lower().replace("_", "-").replace(".", "-")


def frame_aliases() -> Iterator[tuple[str, str, str]]:
    """Each frame with one of its words and that word's part of speech."""
    for name, text in archive_texts("lexicons/propbank/propbank-frames.tar.gz", ".xml"):
        if name.startswith("frames/"):
            # Some of the files are not well-formed XML.
            for roleset, body in re.findall(r'<roleset id="([^"]+)"(.*?)</aliases>', text, re.S):
                for part_of_speech, word in re.findall(r'<alias pos="(\w+)">([^<]+)<', body):
                    yield amr_name(roleset), word, part_of_speech


def _spans(column: tuple[str, ...]) -> Iterator[tuple[str, range]]:
    role, start = "", 0
    for index, cell in enumerate(column):
        if cell.startswith("("):
            role, start = cell.strip("()*"), index
        if cell.endswith(")") and role != "V":
            yield role, range(start, index + 1)


def ewt_predicates() -> dict[str, list[tuple[int, list[Predicate]]]]:
    """For each document, each sentence's length and predicates."""
    documents: dict[str, list[tuple[int, list[Predicate]]]] = {}
    for path, text in archive_texts("srl/propbank-ewt/propbank-ewt-skel.tar.gz", ".gold_skel"):
        sentences = documents[PurePosixPath(path).name.removesuffix(".xml.gold_skel")] = []
        for block in text.strip().split("\n\n"):
            columns = list(zip(*(line.split() for line in block.split("\n")), strict=False))
            frames = [(word, name) for word, name in enumerate(columns[7]) if name != "-"]
            predicates = [
                Predicate(word, amr_name(name), list(_spans(column)))
                for (word, name), column in zip(frames, columns[8:], strict=False)
            ]
            sentences.append((len(columns[0]), predicates))
    return documents
