"""Expand labels from the compact notation of labels/CONVENTIONS.md into JSON Lines.

    python -m training.notation LABELS.txt... [-o training/labels/train-NAME.jsonl.gz]

A `# doc ID` line names a document of a source's training split, or one written for this set,
whose sentences are then given as `N | tokens` lines. Faults are listed, and nothing is written.
"""

import gzip
import json
import re
from collections import deque
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import click

from training.readers.isi_lists import frame_roles
from training.readers.model_labelled import source_tokens

_LEXEME = re.compile(r'[()]|\{[^}]*\}|"[^"]*"(?:~[\d-]+)?|[^\s(){}]+')
_SYMBOL = re.compile(r'(?:([a-z]\w*)/)?("[^"]*"|[^~]+)(?:~(\d+)(?:-(\d+))?)?')
_CONSTANT = re.compile(r'[-+]|-?\d[\d.:/]*|".*"')
_ASPECTS = {"P": "performance", "E": "endeavor", "A": "activity", "S": "state"}
_ASPECTS |= {"H": "habitual", "R": "process"}
_STRENGTHS = {
    f"{degree[0]}{polarity[0]}".upper(): f"{degree}-{polarity}"
    for degree in ("full", "partial", "neutral")
    for polarity in ("affirmative", "negative")
}
_TEMPORAL = {"before": "before", "after": "after", "overlap": "overlap", "in": "contained"}
_TEMPORAL["dep"] = "depends-on"


@dataclass
class _Document:
    name: str
    tokens: dict[int, list[str]]
    lines: dict[int, str] = field(default_factory=dict)
    # Variables by "sentence.token" (the outermost node there) or "sentence.name".
    places: dict[str, str] = field(default_factory=dict)
    chains: dict[str, str] = field(default_factory=dict)


class _SentenceExpander:
    def __init__(self, document: _Document, number: int) -> None:
        self._document, self._number = document, number
        self._words = document.tokens[number]
        self._rest = deque(_LEXEME.findall(document.lines[number]))
        self._count = 0
        self._tags: list[tuple[str, str]] = []

    def expand(self) -> dict[str, Any]:
        amr = self._value("")
        if self._rest:
            raise ValueError(f"text after the graph ends: {' '.join(self._rest)[:40]}")
        amr = re.sub(r"(?<= )@([\w.]+)", lambda match: self._resolve(match[1]), amr)
        labels: dict[str, Any] = {
            "amr": amr,
            "aspect": {},
            "modal": [],
            "temporal": [],
            "coref": [],
        }
        for variable, tag in self._tags:
            self._apply(labels, variable, tag)
        return labels

    def _resolve(self, place: str) -> str:
        keywords = {"D": "document-creation-time", "null": "null-conceiver", "": "author"}
        key = place if "." in place else f"{self._number}.{place}"
        if found := keywords.get(place) or self._document.places.get(key):
            return found
        raise ValueError(f"no node at {place}")

    def _apply(self, labels: dict[str, Any], variable: str, tag: str) -> None:
        name, argument = re.split(r"[@:=]|$", tag, maxsplit=1)
        chains = self._document.chains
        if name in _ASPECTS:
            labels["aspect"][variable] = _ASPECTS[name]
        elif name in _STRENGTHS:
            labels["modal"].append([self._resolve(argument), _STRENGTHS[name], variable])
        elif name in _TEMPORAL:
            labels["temporal"].append([self._resolve(argument), _TEMPORAL[name], variable])
        elif name in ("e", "v"):
            if argument in chains:
                label = "same-entity" if name == "e" else "same-event"
                labels["coref"].append([chains[argument], label, variable])
            chains[argument] = variable
        elif name == "sub" and argument in chains:
            labels["coref"].append([chains[argument], "subset-of", variable])
        elif name != "sub":
            raise ValueError(f"unknown tag {tag}")

    def _span(self, first: str | None, last: str | None) -> range:
        span = range(int(first) - 1, int(last or first)) if first else range(0)
        if span.stop > len(self._words):
            raise ValueError(f"no token {span.stop}")
        return span

    def _variable(self) -> str:
        self._count += 1
        return f"s{self._number}x{self._count}"

    def _name(self, owner: str) -> str:
        text = self._rest.popleft()
        spelling, _, where = text.rpartition("~")
        first, _, last = where.partition("-")
        span = self._span(first, last)
        for word in span:
            self._document.places.setdefault(f"{self._number}.{word + 1}", owner)
        parts = spelling.strip('"').split() or [self._words[word].strip('"') for word in span]
        ops = (f':op{n} "{part}"{_marker(span)}' for n, part in enumerate(filter(None, parts), 1))
        return f"({self._variable()} / name {' '.join(ops)})"

    def _value(self, role: str) -> str:
        bracketed = self._rest[0] == "("
        if bracketed:
            self._rest.popleft()
        text: str = self._rest.popleft()
        if text.startswith("@") and not bracketed:
            return text
        if not (symbol := _SYMBOL.fullmatch(text)) or text[0] in ":(){@":
            raise ValueError(f"expected a concept, found {text}")
        concept: str = symbol[2]
        alias, span = symbol[1], self._span(symbol[3], symbol[4])
        if role and not bracketed and (role == ":mode" or _CONSTANT.fullmatch(concept)):
            return concept + _marker(span)
        if re.search(r"[a-z]-[0-8]\d$", concept) and concept not in frame_roles():
            stem = concept[:-2]
            known = [frame for frame in frame_roles() if frame.startswith(stem)]
            raise ValueError(f"no frame {concept}; there are: {' '.join(known[:12]) or 'none'}")
        variable = self._variable()
        for place in (alias, *(word + 1 for word in span)):
            self._document.places.setdefault(f"{self._number}.{place}", variable)
        if self._rest and self._rest[0].startswith("{"):
            self._tags += [(variable, tag) for tag in self._rest.popleft()[1:-1].split()]
        branches = []
        while bracketed and (role := self._rest.popleft()) != ")":
            if not role.startswith(":"):
                raise ValueError(f"expected a role, found {role}")
            is_name = role == ":name" and self._rest[0] != "("
            branches.append(f" {role} {self._name(variable) if is_name else self._value(role)}")
        return f"({variable} / {concept}{_marker(span)}{''.join(branches)})"


def _marker(span: range) -> str:
    return f"~e.{','.join(map(str, span))}" if span else ""


def _first_sentence(name: str) -> int:
    """A Wikinews document opens with its date."""
    return int(name.startswith("wikinews-"))


def _read(paths: tuple[Path, ...]) -> list[_Document]:
    documents: dict[str, _Document] = {}
    for line in (line for path in paths for line in path.read_text("utf-8").splitlines()):
        if heading := re.match(r"# doc (\S+)", line):
            sentences = source_tokens("train").get(heading[1], [])
            tokens = dict(enumerate(sentences[_first_sentence(heading[1]) :], 1))
            current = documents.setdefault(heading[1], _Document(heading[1], tokens))
        elif written := re.match(r"(\d+) \| (.*)", line):
            current.tokens[int(written[1])] = re.sub(r"·\d+", "", written[2]).split()
        elif labelled := re.match(r"(\d+) (.*)", line):
            current.lines[int(labelled[1])] = labelled[2]
    return list(documents.values())


@click.command(help=__doc__)
@click.argument("paths", nargs=-1, type=Path)
@click.option("-o", "output", type=Path)
def main(paths: tuple[Path, ...], output: Path | None) -> None:
    entries, faults = [], []
    for document in _read(paths):
        written = document.name not in source_tokens("train")
        sentences = []
        for number in range(1, len(document.lines) + 1):
            try:
                labels = _SentenceExpander(document, number).expand()
                sentences.append(
                    {"tokens": document.tokens[number]} | labels if written else labels
                )
            except (ValueError, LookupError) as error:
                reason = error if isinstance(error, ValueError) else "missing line or bracket"
                faults.append(f"{document.name} {number}: {reason}")
        entry = {"id": document.name, "first": _first_sentence(document.name)}
        entries.append(json.dumps(entry | {"sentences": sentences}, ensure_ascii=False) + "\n")
    if faults:
        raise SystemExit("\n".join(faults))
    if output:
        output.write_bytes(gzip.compress("".join(entries).encode(), mtime=0))


if __name__ == "__main__":
    main()
