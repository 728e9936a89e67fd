"""The scores and the cost of the optional layers."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from eval.layers_corpora import RoleTriple, corpus_text, ewt_roles, redocred, semeval, tokenised
from umrparse.document import Document
from umrparse.encoder.encoder import Encoder
from umrparse.exports.index import DocumentIndex
from umrparse.layers.disambiguation import SENSE_MODEL, Disambiguator, SenseModel
from umrparse.layers.inventory import Target
from umrparse.layers.referents import extent
from umrparse.layers.results import Entity
from umrparse.layers.senses import PARTS_OF_SPEECH, SenseTagger
from umrparse.layers.syntagnet import collocation_edges
from umrparse.pipeline import Pipeline
from umrparse.scoring.counts import Counts
from umrparse.scoring.text_table import Table, percent
from umrparse.tables import read_table

_SYNTAGNET = "senses/syntagnet-noncommercial/collocations.yaml.gz"
_SEMEVAL = ("semeval2013", "semeval2015")
_NUMBERED = tuple(f"ARG{number}" for number in range(6))


def _figures(counts: Counts) -> list[str]:
    return [percent(share) for share in (counts.precision, counts.recall, counts.f1)]


def sense_scores() -> Table:
    """As is usual for these sets, each word's lemma and part of speech are given."""
    tagger, encoder = SenseTagger(), Encoder()
    inventory = tagger.inventory
    collocations = collocation_edges(corpus_text(_SYNTAGNET), inventory, _SYNTAGNET)
    systems = {
        "umrparse": tagger.disambiguator,
        "umrparse with SyntagNet": Disambiguator(SenseModel.load(SENSE_MODEL), collocations),
    }
    counts: dict[str, dict[str, Counts]] = defaultdict(lambda: defaultdict(Counts))
    for name in _SEMEVAL:
        for sentences, words in semeval(name):
            found = [
                (Target(word.sentence, word.words, senses), word.answers)
                for word in words
                if (senses := inventory.senses(word.lemma, PARTS_OF_SPEECH.get(word.upos, "")))
            ]
            targets = [target for target, _ in found]
            queries = tagger.queries(encoder.encode(sentences), targets)
            choices = {"most frequent sense": [target.senses[0] for target in targets]} | {
                title: [sense for sense, _ in system.choose(queries, targets)]
                for title, system in systems.items()
            }
            for title, chosen in choices.items():
                pairs = zip(chosen, found, strict=True)
                right = [inventory.keys[sense] in keys for sense, (_, keys) in pairs if keys]
                gold = sum(bool(word.answers) for word in words)
                counts[title][name] += Counts(sum(right), len(right), gold)
    rows = [[title, *(percent(own[name].f1) for name in _SEMEVAL)] for title, own in counts.items()]
    return Table(["F1", "SemEval-2013", "SemEval-2015"], rows)


def _compared(found: Iterable[object], gold: Iterable[object]) -> Counts:
    ours, theirs = set(found), set(gold)
    return Counts(len(ours & theirs), len(ours), len(theirs))


def role_counts(
    parse: Document, rolesets: dict[tuple[int, int], str], roles: set[RoleTriple]
) -> dict[str, Counts]:
    predicates = [(n, p) for n, s in enumerate(parse.sentences) for p in s.predicates]
    frames = {(n, p.token): p.roleset for n, p in predicates}
    found = {(n, p.token, a.head, a.role) for n, p in predicates for a in p.arguments}
    numbered, gold_numbered = ({r for r in own if r[3] in _NUMBERED} for own in (found, roles))
    return {
        "numbered arguments": _compared(numbered, gold_numbered),
        "modifiers": _compared(found - numbered, (r for r in roles if r[3].startswith("ARGM"))),
        "predicates": _compared(frames, rolesets),
        "predicates with their rolesets": _compared(frames.items(), rolesets.items()),
    }


def role_scores() -> Table:
    """Only the tokens are given."""
    pipeline, totals = Pipeline(layers=["roles"]), defaultdict[str, Counts](Counts)
    for document, rolesets, roles in ewt_roles("test"):
        for title, counts in role_counts(pipeline(document), rolesets, roles).items():
            totals[title] += counts
    rows = [[title, counts.gold, *_figures(counts)] for title, counts in totals.items()]
    return Table(["EWT test", "gold", "precision", "recall", "F1"], rows)


def _gold_entity(entity: Entity, index: DocumentIndex, gold: dict[str, Any]) -> int | str:
    """The entity with a mention that shares at least half of the words, or else the name."""
    mention = index.mentions[entity.named]
    ours = set(extent(mention))
    shares = [
        (len(ours & theirs) / len(ours | theirs), number)
        for number, mentions in enumerate(gold["vertexSet"])
        for own in mentions
        if own["sent_id"] + 1 == mention.number and (theirs := set(range(*own["pos"])))
    ]
    share, number = max(shares, default=(0, 0))
    return number if share >= 0.5 else entity.name


def relation_triples(
    parse: Document, gold: dict[str, Any]
) -> set[tuple[int | str, str, int | str]]:
    """The affirmed facts, between Re-DocRED's entities where they are such."""
    index = DocumentIndex(parse)
    return {
        (
            _gold_entity(fact.subject, index, gold),
            fact.property,
            _gold_entity(fact.object, index, gold),
        )
        for sentence in parse.sentences
        for fact in sentence.facts
        if fact.modal.endswith("affirmative")
    }


def relation_counts(
    parses: Iterable[tuple[Document, dict[str, Any]]],
) -> tuple[dict[str, Counts], dict[str, Counts]]:
    """By property: of all facts, and of those between entities that Re-DocRED lists."""
    every, listed = defaultdict[str, Counts](Counts), defaultdict[str, Counts](Counts)
    for parse, gold in parses:
        triples = relation_triples(parse, gold)
        answers = {(label["h"], label["r"], label["t"]) for label in gold["labels"]}
        for name in {triple[1] for triple in triples | answers}:
            ours, theirs = ([t for t in own if t[1] == name] for own in (triples, answers))
            every[name] += _compared(ours, theirs)
            known = (t for t in ours if isinstance(t[0], int) and isinstance(t[2], int))
            listed[name] += _compared(known, theirs)
    return every, listed


def _test_relations() -> tuple[dict[str, Counts], dict[str, Counts]]:
    pipeline = Pipeline(layers=["relations"])
    return relation_counts((pipeline(tokenised(gold["sents"])), gold) for gold in redocred("test"))


def relation_scores() -> Table:
    """Pooled, since a single property's figures move with the processor's rounding."""
    every, listed = _test_relations()
    ruled = [row["property"] for row in read_table("relation-properties")]
    pooled, between = (sum((own[name] for name in ruled), Counts()) for own in (every, listed))
    sound = sum(own.predicted >= 10 and own.precision >= 0.7 for own in every.values())
    return Table(
        ["Re-DocRED test", "result"],
        [
            [
                f"precision over the {len(ruled)} properties of the rules",
                percent(pooled.precision),
            ],
            ["the same, between listed entities", percent(between.precision)],
            ["recall over those properties", percent(pooled.recall)],
            ["recall over all properties", percent(sum(every.values(), Counts()).recall)],
            ["15 properties each have 10 facts and precision 70", "yes" if sound >= 15 else "no"],
        ],
    )


def main() -> None:
    """Print the relations' scores for each property."""
    every, _ = _test_relations()
    rows = [
        [row["property"], row["label"], counts.predicted, *_figures(counts)]
        for row in read_table("relation-properties")
        for counts in [every[row["property"]]]
    ]
    print(Table(["property", "label", "found", "precision", "recall", "F1"], rows))


if __name__ == "__main__":
    main()
