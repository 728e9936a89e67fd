"""Reads CoNLL-U. The tokens are its syntactic words; empty nodes are left out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from umrparse.document import Document, Sentence, Token
from umrparse.errors import InputError
from umrparse.limits import MAX_TOKEN_CHARACTERS
from umrparse.syntax.features import read_features
from umrparse.syntax.tokens import check_sentence, check_text, spaced_tokens

_ID = re.compile(r"(?P<first>[0-9]{1,9})(?:-(?P<last>[0-9]{1,9})|(?P<empty>\.[0-9]+))?")
_COMMENT = re.compile(r"#\s*(newdoc|sent_id|text)(?:\s+id)?\s*(?:=\s*(.*))?")


@dataclass(slots=True)
class _Surface:
    """A token as written, which spells one word or several."""

    form: str
    n_words: int
    space_after: bool


@dataclass(slots=True)
class _Block:
    comments: dict[str, str] = field(default_factory=dict)
    words: list[Token] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    surfaces: list[_Surface] = field(default_factory=list)
    covered: int = 0


def read_conllu(text: str, source: str | None = None) -> list[Document]:
    """One document for each `# newdoc`. Its text has one line a sentence."""
    groups: list[list[_Block]] = []
    for block in _blocks(text, source):
        _check_block(block, source)
        if not groups or "newdoc" in block.comments:
            groups.append([])
        groups[-1].append(block)
        check_sentence(len(groups[-1]), len(block.words), source, block.lines[0])
    if not groups:
        raise InputError("there is no sentence to parse", source)
    return [_document(blocks, source) for blocks in groups]


def _blocks(text: str, source: str | None) -> Iterator[_Block]:
    block = _Block()
    for number, line in enumerate(re.split(r"\r\n|\r|\n", text.removeprefix("\ufeff")), 1):
        line = line.strip()
        # A sentence starts at its comments or first word, so empty lines carry no meaning.
        if block.words and line.startswith(("#", "1\t", "1-")):
            yield block
            block = _Block()
        if comment := _COMMENT.fullmatch(line):
            block.comments[comment[1]] = comment[2] or ""
        elif line and not line.startswith("#"):
            try:
                _add_row(block, line.split("\t"), number)
            except InputError as error:
                raise InputError(error.reason, source, number) from None
    if block.words:
        yield block


def _add_row(block: _Block, row: list[str], line: int) -> None:
    if len(row) != 10:
        raise InputError(f"CoNLL-U has 10 columns separated by tabs; this line has {len(row)}")
    index = _ID.fullmatch(row[0])
    if index and index["empty"]:
        return
    expected = len(block.words) + 1
    if not index or int(index["first"]) != expected:
        raise InputError(f"expected word {expected}, found {row[0][:20]!r}")
    if expected > block.covered:
        block.covered = max(expected, int(index["last"] or 0))
        space_after = "SpaceAfter=No" not in row[9].split("|")
        block.surfaces.append(_Surface(row[1], block.covered - expected + 1, space_after))
    if not index["last"]:
        block.words.append(_word(row))
        block.lines.append(line)


def _word(row: list[str]) -> Token:
    lemma, upos, xpos, feats, head, deprel = ("" if cell == "_" else cell for cell in row[2:8])
    if not (form := _unspaced(row[1])) or len(form) > MAX_TOKEN_CHARACTERS:
        raise InputError(f"a word needs from 1 to {MAX_TOKEN_CHARACTERS:,} characters")
    if not re.fullmatch("[0-9]{0,9}", head):
        raise InputError(f"the head {head[:20]!r} is not the number of a word")
    governor = int(head) - 1 if head and int(head) else None
    deprel = (deprel or ("root" if governor is None else "dep")) if head else ""
    features = read_features(feats)
    return Token(form, None, None, _unspaced(lemma), upos, xpos, features, governor, deprel)


def _unspaced(cell: str) -> str:
    return "_".join(token.text for token in spaced_tokens(cell))


def _check_block(block: _Block, source: str | None) -> None:
    """Later stages walk up the heads, and must arrive at a root."""
    words = block.words
    if block.covered > len(words):
        raise InputError("a multiword token runs past the last word", source, block.lines[-1])
    rooted: set[int | None] = {None}
    for start in range(len(words)):
        path: set[int] = set()
        index: int | None = start
        while index is not None and index not in rooted:
            path.add(index)
            head = words[index].head
            if head is not None and (head >= len(words) or head in path):
                problem = "makes a cycle" if head in path else "is not a word of the sentence"
                raise InputError(f"the head {head + 1} {problem}", source, block.lines[index])
            index = head
        rooted |= path


def _document(blocks: list[_Block], source: str | None) -> Document:
    sentences, lines, offset = [], [], 0
    for block in blocks:
        line = _sentence_text(block)
        meta = {"id": name} if (name := block.comments.get("sent_id")) else {}
        sentences.append(Sentence(list(_placed_words(block, line, offset)), meta=meta))
        lines.append(line)
        offset += len(line) + 1
    text = "\n".join(lines)
    check_text(text, source)
    return Document(sentences, text, blocks[0].comments.get("newdoc") or None)


def _sentence_text(block: _Block) -> str:
    """`# text`, unless the tokens spell something else."""
    stated, position = block.comments.get("text", ""), 0
    for surface in block.surfaces:
        start = stated.find(surface.form, position)
        if start < 0:
            return "".join(s.form + " " * s.space_after for s in block.surfaces).rstrip(" ")
        position = start + len(surface.form)
    return stated


def _placed_words(block: _Block, line: str, offset: int) -> Iterator[Token]:
    """Words that do not spell their multiword token each get the whole of it."""
    position = first = 0
    for surface in block.surfaces:
        words = block.words[first : first + surface.n_words]
        first += surface.n_words
        start = offset + line.index(surface.form, position)
        end = start + len(surface.form)
        position = end - offset
        spelt = "".join(word.text for word in words) == surface.form
        for word in words:
            yield replace(word, start=start, end=start + len(word.text) if spelt else end)
            start += len(word.text) if spelt else 0
