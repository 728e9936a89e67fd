"""The entity mentions in GUM's CoNLL-U."""

import re
from dataclasses import dataclass

_BRACKET = re.compile(r"\((\d+)-([^()]*)(\))?|(\d+)\)")


@dataclass(frozen=True, slots=True)
class Mention:
    """`link` is GUM's relation to the mention before: coref, ana, appos, pred, sgl and so on."""

    entity: str
    kind: str
    link: str
    head: int


def misc_value(row: list[str], key: str) -> str:
    fields = (field.partition("=") for field in row[9].split("|"))
    return next((value for name, _, value in fields if name == key), "")


def mentions(rows: list[list[str]]) -> list[Mention]:
    """The mentions of one sentence, each at the syntactic head of its span."""
    found = []
    opened: dict[str, list[tuple[int, list[str]]]] = {}
    for index, row in enumerate(rows):
        for entity, fields, closes, closed in _BRACKET.findall(misc_value(row, "Entity")):
            if entity:
                opened.setdefault(entity, []).append((index, fields.split("-")))
            if (closes or closed) and opened.get(entity or closed):
                start, values = opened[entity or closed].pop()
                span = range(start, index + 1)
                heads = [word for word in span if int(rows[word][6]) - 1 not in span]
                head = next((word for word in heads if rows[word][3] != "PUNCT"), heads[0])
                found.append(Mention(entity or closed, values[0], values[5], head))
    return found
