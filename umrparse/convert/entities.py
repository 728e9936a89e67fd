"""Named entities: their types, alignments and Wikipedia titles."""

from pathlib import Path

from umrparse.convert.concepts import concept_in
from umrparse.convert.draft import Draft, Vertex
from umrparse.convert.wiki import Wiki
from umrparse.tables import read_table


class Entities:
    """Applies entity-types.tsv and the wiki tables."""

    def __init__(self, heuristics: Path | None) -> None:
        rows = read_table("entity-types", heuristics)
        self._types = {concept_in(row, "amr"): concept_in(row, "umr") for row in rows}
        self._wiki = Wiki(heuristics)

    def __call__(self, draft: Draft) -> None:
        for name in draft.vertices:
            if name.concept != "name":
                continue
            entities = [link.source for link in name.into if link.role == "name"]
            if not entities:
                continue
            roles = sorted((len(role), role) for role in name.values if role.startswith("op"))
            parts = [part for _, role in roles for part in name.values[role]]
            tokens = name.tokens or draft.grammar.span([i for part in parts for i in part.tokens])
            draft.align(name, ())
            text = " ".join(part.value for part in parts)
            for entity in entities:
                draft.align(entity, tokens or entity.tokens)
                self._retype(draft, entity)
                self._wikify(draft, entity, text)

    def _retype(self, draft: Draft, entity: Vertex) -> None:
        if kind := self._types.get(entity.concept):
            draft.note(f"entity type {kind}", entity.concept)
            entity.concept = kind

    def _wikify(self, draft: Draft, entity: Vertex, name: str) -> None:
        if "wiki" not in entity.values and (found := self._wiki.look_up(entity.concept, name)):
            entity.set_value("wiki", found.title, quoted=True)
            draft.note(f"wiki {found.method}", entity.concept)
