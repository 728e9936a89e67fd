"""Person and number: pronouns, and the number of nouns."""

from pathlib import Path

from umrparse.convert.concepts import concept_in
from umrparse.convert.draft import Draft, Vertex
from umrparse.convert.inventory import LISTED_VALUES
from umrparse.tables import Row, read_table

_PERSONS = ("", *LISTED_VALUES["refer-person"])
_NUMBERS = ("", *LISTED_VALUES["refer-number"])


class Pronouns:
    """Applies pronouns.tsv. A row that names the pronoun's word wins over one that does not."""

    def __init__(self, heuristics: Path | None) -> None:
        self._rows: dict[str, dict[str, Row]] = {}
        for row in read_table("pronouns", heuristics):
            concept_in(row, "umr")
            row.choice("person", _PERSONS)
            row.choice("number", _NUMBERS)
            row.choice("polarity", ("", "-"))
            if row["mod"]:
                concept_in(row, "mod")
            self._rows.setdefault(concept_in(row, "amr"), {})[row["word"].lower()] = row

    def __call__(self, draft: Draft) -> None:
        for vertex in [v for v in draft.vertices if v.concept in self._rows]:
            rows = self._rows[vertex.concept]
            row = rows.get(draft.grammar[vertex.word].text.lower(), rows.get(""))
            if row and not (row["mod"] == vertex.concept and _is_determiner(vertex)):
                draft.note("pronoun", vertex.concept)
                _rewrite(draft, vertex, row)


def _is_determiner(vertex: Vertex) -> bool:
    return bool(vertex.into) and all(link.role in ("mod", "degree") for link in vertex.into)


def _rewrite(draft: Draft, pronoun: Vertex, row: Row) -> None:
    pronoun.concept = row["umr"]
    for role in ("refer-person", "refer-number", "polarity"):
        if value := row[role.removeprefix("refer-")]:
            pronoun.set_value(role, value)
    if row["mod"]:
        draft.connect(pronoun, "mod", draft.add(row["mod"], pronoun.word))


class Numbers:
    """Applies numbers.tsv to the topmost node of each noun."""

    def __init__(self, heuristics: Path | None) -> None:
        self._numbers = {
            (row.choice("feature", ("Sing", "Plur")), row["determiner"]): row.choice(
                "number", _NUMBERS[1:]
            )
            for row in read_table("numbers", heuristics)
        }

    def __call__(self, draft: Draft) -> None:
        seen: set[int | None] = set()
        for vertex in draft.vertices:
            token = draft.grammar[vertex.word]
            if token.upos not in ("NOUN", "PROPN") or vertex.word in seen or vertex.is_abstract:
                continue
            seen.add(vertex.word)
            feature = token.feats.get("Number", "")
            determiner = draft.grammar.lemma(draft.grammar.dependent(vertex.word, "det"))
            number = self._numbers.get((feature, determiner)) or self._numbers.get((feature, ""))
            if number and _takes_number(vertex):
                vertex.set_value("refer-number", number)
                draft.note(f"number {number}", vertex.concept)


def _takes_number(vertex: Vertex) -> bool:
    """Names, measures and whatever has a quantity of its own go without."""
    return not (
        vertex.concept.endswith(("-quantity", "-entity"))
        or vertex.concept in ("and", "or", "multiple", "name")
        or "quant" in vertex.values
        or any(link.role in ("name", "quant") for link in vertex.out)
        or any(link.role in ("unit", "quant") for link in vertex.into)
    )
