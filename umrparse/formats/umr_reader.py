"""Reads UMR files as people and tools really write them.

Only layout and syntax are repaired. Labels stay as written, and each repair is reported.
"""

import unicodedata
from dataclasses import replace

from umrparse.document import Document, Relation, Sentence
from umrparse.errors import InputError
from umrparse.formats._alignments import read_alignments
from umrparse.formats._blocks import (
    HEADERS,
    SENTENCE_NUMBER,
    Block,
    Part,
    RawSentence,
    split_sentences,
)
from umrparse.formats._graph_parser import ParsedGraph, parse_graph
from umrparse.formats._heading import read_heading, take_document_fields, take_sentence_fields
from umrparse.formats._scanning import errors_from, excerpt, with_line_feeds
from umrparse.formats._triples import read_triples
from umrparse.formats.reading import Reading, Repair, SentenceLines
from umrparse.variables import VARIABLE, block_variable

__all__ = ["Reading", "Repair", "SentenceLines", "read_umr"]


def _undefined_variables(parsed: ParsedGraph) -> list[Repair]:
    constants = zip(parsed.graph.attributes, parsed.lines.attributes, strict=True)
    message = "{} is no node of this sentence; kept as a constant"
    return [
        Repair(line, message.format(excerpt(constant.value)), "undefined-variable")
        for constant, line in constants
        if not constant.quoted and VARIABLE.fullmatch(constant.value)
    ]


class _Reader:
    def __init__(self) -> None:
        self.reading = Reading(Document([]), [], [])
        self.variables: set[str] = set()
        self.renamed: dict[str, str] = {}

    def read_sentence(self, raw: RawSentence) -> None:
        index = len(self.reading.lines)
        heading = raw.blocks[Part.TOKENS]
        sentence, repairs = read_heading(heading, raw.comments)
        lines = SentenceLines(raw.start, raw.end, index + 1, heading.text)
        repairs += self.read_number(heading, lines)
        for part, header in HEADERS.items():
            if part not in raw.blocks:
                repairs.append(Repair(raw.start, f"no {header!r} line; read as an empty block"))
        repairs += raw.repairs + self.read_graph(raw, sentence, lines)
        if triples := raw.blocks.get(Part.TRIPLES):
            repairs += self.read_relations(triples, sentence, lines)
        take_sentence_fields(sentence, index + 1)
        self.reading.document.sentences.append(sentence)
        self.reading.lines.append(lines)
        repairs.sort(key=lambda repair: repair.line)
        self.reading.repairs.extend(replace(repair, sentence=index) for repair in repairs)

    def read_number(self, heading: Block, lines: SentenceLines) -> list[Repair]:
        """A file may start at any number, as a chapter does. That is reported once."""
        position = lines.number
        following = self.reading.lines[-1].number + 1 if self.reading.lines else 1
        for line, text in heading.filled():
            if match := SENTENCE_NUMBER.match(text):
                if (number := int(match[1])) in (position, following):
                    lines.number = number
                    return []
                lines.number = number if position == 1 else following
                return [Repair(line, f"sentence {position} is numbered {number}; went by position")]
        return [Repair(heading.start, f"no '# :: snt{position}' line; went by position")]

    def read_graph(
        self, raw: RawSentence, sentence: Sentence, lines: SentenceLines
    ) -> list[Repair]:
        block = raw.blocks.get(Part.GRAPH)
        if block is None or not (text := block.text).strip():
            return []
        try:
            parsed = parse_graph(text, block.start, self.variables)
        except InputError as error:
            message = f"{error.reason}; the graph is not read"
            return [Repair(error.line or block.start, message, "graph", loss=True)]
        sentence.graph, lines.graph = parsed.graph, parsed.lines
        self.variables.update(parsed.graph.nodes)
        self.renamed.update(parsed.renamed)
        repairs = parsed.repairs + _undefined_variables(parsed)
        if alignments := raw.blocks.get(Part.ALIGNMENT):
            count = len(sentence.tokens)
            repairs += read_alignments(alignments, parsed.graph, count, parsed.renamed)
        return repairs

    def read_relations(
        self, block: Block, sentence: Sentence, lines: SentenceLines
    ) -> list[Repair]:
        groups, repairs = read_triples(block, block_variable(lines.number))
        for group in groups:
            for line, relation in group.triples:
                sentence.layer(group.layer).append(self.resolved(relation))
                lines.relations[group.layer].append(line)
        return repairs

    def resolved(self, relation: Relation) -> Relation:
        """A variable that was defined more than once means its latest node."""
        if not self.renamed:
            return relation
        first, second = (self.renamed.get(end, end) for end in (relation.first, relation.second))
        return Relation(first, relation.label, second)


def read_umr(text: str, source: str | None = None) -> Reading:
    """Read a document, keeping every sentence.

    A graph beyond repair leaves its sentence with no graph, and a repair that is a `loss`.
    Raises `InputError` for text that is not UMR at all, or is past a limit of size.
    """
    reader, text = _Reader(), unicodedata.normalize("NFC", with_line_feeds(text))
    if not text.strip():
        return reader.reading
    with errors_from(source):
        for raw in split_sentences(text):
            reader.read_sentence(raw)
    if not reader.reading.lines:
        raise InputError("not a UMR file: it has no '# :: snt1' or 'Words:' line", source)
    take_document_fields(reader.reading.document)
    return reader.reading
