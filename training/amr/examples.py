"""Sentences with what the encoder and the members should learn from each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from training.analysis import analysed
from training.lexicon import write_lexicon
from training.paths import CORPORA
from training.readers.gold_amr import TRAINING_SETS, amr_sentences, umr_sentences
from training.readers.gum import mentions
from training.readers.model_labelled import labelled_documents
from training.readers.propbank import Predicate, ewt_predicates
from training.readers.treebanks import ewt_documents, gum_documents, sentence_rows
from umrparse.amr.aligner import Aligner
from umrparse.amr.lexicon import Lexicon
from umrparse.amr.names import find_name
from umrparse.amr.sketch import Sketch, to_sketch
from umrparse.document import AUTHOR, DOCUMENT_TIME, Document, Sentence, Token
from umrparse.formats.umr_reader import read_umr
from umrparse.graph import without_sense

NO_TAG = "none"


@dataclass(slots=True)
class Example:
    """`tags` and `links` are the side tasks: a value for each word, or for pairs of words.

    A task's `links` map each word that is judged to its related words and their labels.
    """

    words: list[Token]
    sketch: Sketch | None = None
    tags: dict[str, list[str]] = field(default_factory=dict)
    links: dict[str, dict[int, dict[int, str]]] = field(default_factory=dict)
    frames: dict[int, str] = field(default_factory=dict)


def _with_narrow_names(sketch: Sketch, words: Sequence[Token]) -> Sketch:
    """A label on the token "Texas-based" covers three words, of which one is the name."""
    for name in (item for item in sketch.items if item.name_parts):
        span = name.words
        if any(words[index].text in ("-", "/") for index in span):
            others = set(range(len(words))).difference(span)
            narrow = find_name(name.name_parts, words, others, Lexicon({}, {}, [])) or span
            for item in sketch.items:
                if item.words == span and (item is name or item.label == without_sense(item.label)):
                    item.words = narrow
    return sketch


def _labelled_example(sentence: Sentence, aspects: dict[str, str]) -> Example:
    assert sentence.graph
    word = {v: node.tokens[0] for v, node in sentence.graph.nodes.items() if node.tokens}
    values = {
        "aspect": aspects,
        "modal": {r.second: f"{r.label} {r.first == AUTHOR}" for r in sentence.modal},
        "tense": {r.second: r.label for r in sentence.temporal if r.first == DOCUMENT_TIME},
    }
    example = Example(
        sentence.tokens, _with_narrow_names(to_sketch(sentence.graph), sentence.tokens)
    )
    for task, by_variable in values.items():
        by_word = {word[v]: by_variable[v] for v in word if v in by_variable}
        example.tags[task] = [by_word.get(i, NO_TAG) for i in range(len(sentence.tokens))]
    order = example.links["order"] = {word[v]: {} for v in word if v in aspects}
    for relation in (*sentence.temporal, *sentence.modal):
        if relation.first in word and word.get(relation.second) in order:
            order[word[relation.second]].setdefault(word[relation.first], relation.label)
    return example


def _letters(sentence: Sentence) -> str:
    return "".join(filter(str.isalnum, "".join(sentence.words))).lower()


def _test_sentences() -> set[str]:
    """Read only to keep them out: a few are also examples in the AMR guidelines."""
    paths = (CORPORA / "umr/v1.0-english").glob("*.umr")
    documents = [read_umr(path.read_text(encoding="utf-8")).document for path in paths]
    held_out = [sentence for document in documents for sentence in document.sentences]
    return {_letters(sentence) for sentence in held_out + amr_sentences("little-prince/test")}


def graph_examples() -> list[Example]:
    """The model-labelled and gold graphs, aligned. Derives the lexicon on the way."""
    examples = [
        _labelled_example(sentence, labelled.aspects)
        for labelled in labelled_documents("train")
        for sentence in analysed(labelled.document).sentences
    ]
    write_lexicon([(example.words, example.sketch) for example in examples if example.sketch])
    held_out = _test_sentences()
    for gold in (umr_sentences()["train"], *map(amr_sentences, TRAINING_SETS)):
        examples += [
            Example(sentence.tokens, to_sketch(sentence.graph))
            for sentence in analysed(Document([s for s in gold if s.tokens])).sentences
            if sentence.graph and _letters(sentence) not in held_out
        ]
    aligner = Aligner()
    for example in examples:
        assert example.sketch
        aligner.align_sketch(example.sketch, example.words)
    return examples


def _syntax_example(rows: list[list[str]]) -> Example:
    heads = [int(row[6]) - 1 for row in rows]
    words = [Token(row[1], lemma=row[2], head=head) for row, head in zip(rows, heads, strict=True)]
    example = Example(words, tags={"xpos": [row[4] for row in rows]})
    example.links["syntax"] = {
        index: {index if head < 0 else head: rows[index][7]} for index, head in enumerate(heads)
    }
    return example


def _add_roles(example: Example, predicates: list[Predicate]) -> None:
    example.frames = {predicate.word: predicate.frame for predicate in predicates}
    example.links["roles"] = {
        predicate.word: {
            next(word for word in span if example.words[word].head not in span): role
            for role, span in predicate.arguments
        }
        for predicate in predicates
    }


def side_examples() -> Iterator[Example]:
    """Gold UD, with PropBank's roles on EWT and entity types on GUM."""
    predicates = ewt_predicates()
    for name, conllu in ewt_documents("train").items():
        annotated = predicates.get(name, [])
        for index, rows in enumerate(sentence_rows(conllu)):
            example = _syntax_example(rows)
            if index < len(annotated) and annotated[index][0] == len(rows):
                _add_roles(example, annotated[index][1])
            yield example
    for conllu in gum_documents("train").values():
        for rows in sentence_rows(conllu):
            example = _syntax_example(rows)
            kinds = {mention.head: mention.kind for mention in mentions(rows)}
            example.tags["entity"] = [kinds.get(index, NO_TAG) for index in range(len(rows))]
            yield example
