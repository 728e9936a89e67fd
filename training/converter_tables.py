"""Derive the converter's counted tables: `python -m training.converter_tables`."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from training.paths import ROOT
from training.readers.gold_amr import amr_sentences
from training.readers.model_labelled import labelled_documents
from training.readers.umr_pairs import news_and_web
from umrparse.convert.wiki import name_key, name_kind, own_title, well_known
from umrparse.document import Sentence
from umrparse.syntax.analyser import Analyser
from umrparse.tables import read_table

MIN_KIND_NAMES, MIN_KIND_PRECISION = 5, 0.75
MIN_SURNAME_DOCUMENTS = 3
MIN_USES = 2


class Named(NamedTuple):
    """An entity's UMR type, its name, and its gold `:wiki`, which is `-` if it has no page."""

    kind: str
    name: str
    title: str


def named_entities(sentences: Iterable[Sentence]) -> Iterator[Named]:
    types = {row["amr"]: row["umr"] for row in read_table("entity-types")}
    for graph in (sentence.graph for sentence in sentences if sentence.graph):
        for edge in graph.edges:
            if edge.role == "name" and (title := graph.value(edge.source, "wiki")):
                parts = sorted(
                    (a.role, a.value) for a in graph.attributes if a.source == edge.target
                )
                kind = graph.nodes[edge.source].concept
                yield Named(types.get(kind, kind), " ".join(value for _, value in parts), title)


def _is_unambiguous(entity: Named, documents: int) -> bool:
    """A name that is only part of its title ("Senate", "Springfield") fits others elsewhere."""
    name, title = entity.name.split(), entity.title.replace(",", "").split("_")
    if entity.kind == "person":
        return len(name) > 1 or (name == title[-1:] and documents >= MIN_SURNAME_DOCUMENTS)
    return not set(name) < set(title)


def wiki_names(documents: Counter[Named]) -> list[Named]:
    """Names that are not in wiki-known.tsv and had the same title wherever they occurred."""
    titles: dict[tuple[str, str], set[str]] = defaultdict(set)
    for entity in documents:
        titles[name_key(entity.kind, entity.name)].add(entity.title)
    known = well_known(None)
    return sorted(
        entity
        for entity, count in documents.items()
        if len(titles[name_key(entity.kind, entity.name)]) == 1
        and entity.name
        and entity.title != "-"
        and name_key(entity.kind, entity.name) not in known
        and _is_unambiguous(entity, count)
    )


def wiki_kinds(entities: Iterable[Named]) -> list[tuple[str, ...]]:
    """Kinds of name that mostly are their own title, counting each distinct name once."""
    outcomes: dict[tuple[str, str], list[bool]] = defaultdict(list)
    for entity in entities:
        if entity.kind != "country" and (kind := name_kind(entity.kind, entity.name)):
            outcomes[kind].append(own_title(entity.name) == entity.title)
    return sorted(
        (*kind, f"{sum(right)}/{len(right)}")
        for kind, right in outcomes.items()
        if len(right) >= MIN_KIND_NAMES and sum(right) >= MIN_KIND_PRECISION * len(right)
    )


def event_concepts() -> list[tuple[str, ...]]:
    """The commonest label of each concept as a noun and as a verb, where it is not the default."""
    analyser = Analyser()
    labels: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for labelled in labelled_documents("train"):
        for sentence in analyser.analyse(labelled.document).sentences:
            for variable, node in sentence.graph.nodes.items() if sentence.graph else ():
                word = sentence.tokens[node.tokens[0]] if node.tokens else None
                aspect = labelled.aspects.get(variable, "")
                if word and word.deprel != "compound" and (aspect or word.upos == "NOUN"):
                    labels[node.concept, word.upos][aspect] += 1
    rows: list[tuple[str, ...]] = []
    for (concept, upos), counts in sorted(labels.items()):
        events = Counter({aspect: count for aspect, count in counts.items() if aspect})
        aspect, count = max(events.items(), key=lambda item: item[1], default=("", 0))
        mostly_event = events.total() > counts[""] and not concept.endswith("-91")
        is_frame = concept[-1].isdigit()
        as_noun = upos == "NOUN" and (count >= MIN_USES or is_frame)
        as_verb = (
            upos == "VERB" and is_frame and aspect in ("state", "activity") and count >= MIN_USES
        )
        if mostly_event and (as_noun or (as_verb and 2 * count > events.total())):
            rows.append((concept, upos, aspect))
    return rows


def _write(name: str, about: str, columns: str, rows: Iterable[tuple[str, ...]]) -> None:
    lines = [f"# {about}", "# Written by training/converter_tables.py.", "\t".join(columns.split())]
    text = "".join(f"{line}\n" for line in [*lines, *map("\t".join, rows)])
    (ROOT / "heuristics" / f"{name}.tsv").write_text(text, encoding="utf-8")


def main() -> None:
    sets = ("little-prince/train", "amr-dictionary/train", "amr-guidelines/train")
    documents = [*news_and_web("train"), *map(amr_sentences, sets)]
    entities = Counter(entity for document in documents for entity in set(named_entities(document)))
    about = "Wikipedia titles of names, from the gold graphs of UMR 3.0 and the public AMR sets."
    _write("wiki-names", about, "type name title", wiki_names(entities))
    about = "Kinds of name that are their own title.  right: how often that held in training."
    _write("wiki-kinds", about, "type words right", wiki_kinds(entities))
    about = "The usual aspect of event nouns, and of some verbs, in the model-labelled set."
    _write("event-concepts", about, "concept upos aspect", event_concepts())


if __name__ == "__main__":
    main()
