"""What the page shows of each sentence."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from umrparse.document import Sentence, Token
from umrparse.exports.boxes import Badge
from umrparse.exports.index import DocumentIndex
from umrparse.viewer.differences import Differences
from umrparse.viewer.figures import Figure, figure

LOW_CONFIDENCE = 0.9
CHAIN_COLOURS = 8
_CLOSING = re.compile(r"[,.;:!?%)\]”]|n['’]t|['’](s|m|d|re|ve|ll)")


@dataclass(frozen=True, slots=True)
class Word:
    """A mention's last word `ends_mention`, and shows the number of its `chain`."""

    text: str
    spaced: bool
    variables: list[str]
    chain: int | None
    ends_mention: bool


@dataclass(frozen=True, slots=True)
class Card:
    """`warnings` say why the sentence needs checking."""

    number: int
    sentence: Sentence
    words: list[Word]
    starts_paragraph: bool
    figure: Figure | None
    warnings: list[str]
    differences: Differences | None
    gold_figure: Figure | None


def chain_class(number: int) -> str:
    return f"chained c{number % CHAIN_COLOURS}"


def _gap(text: str | None, previous: Token, token: Token) -> str:
    """What stands between two tokens: the usual spacing, where the text is not known."""
    if text is None or previous.end is None or token.start is None:
        return "" if previous.text in "([“" or _CLOSING.fullmatch(token.text) else " "
    return text[previous.end : token.start]


def _words(index: DocumentIndex, sentence: Sentence) -> list[Word]:
    evoked = defaultdict(list)
    for variable in sentence.graph.nodes if sentence.graph else ():
        for position in index.mentions[variable].positions:
            evoked[position].append(variable)
    words = []
    for position, token in enumerate(sentence.tokens):
        spaced = position > 0 and _gap(index.document.text, sentence.tokens[position - 1], token)
        chained = next((v for v in evoked[position] if index.chain_number(v)), None)
        words.append(
            Word(
                token.text,
                bool(spaced),
                evoked[position],
                index.chain_number(chained) if chained else None,
                chained is not None and index.mentions[chained].positions[-1] == position,
            )
        )
    return words


def _starts_paragraph(text: str | None, previous: Sentence, sentence: Sentence) -> bool:
    if not (previous.tokens and sentence.tokens):
        return False
    return _gap(text, previous.tokens[-1], sentence.tokens[0]).count("\n") > 1


def _warnings(sentence: Sentence) -> list[str]:
    warnings = [f"Fallback: {fallback}" for fallback in sentence.fallbacks]
    if sentence.confidence is not None and sentence.confidence < LOW_CONFIDENCE:
        warnings.insert(0, "Low confidence")
    if sentence.graph is None:
        warnings.append("No graph")
    return warnings


def _badge(chain: int | None, is_event: bool, differs: bool) -> Badge:
    texts = (f"#{chain}" if chain else "", "≠" if differs else "")
    classes = (chain_class(chain) if chain else "", "event" * is_event, "differs" * differs)
    return Badge(" ".join(filter(None, texts)), " ".join(filter(None, classes)))


def make_cards(index: DocumentIndex, differences: Sequence[Differences] | None) -> list[Card]:
    document = index.document
    events = {event.variable for event in index.events()}
    differing = {variable for found in differences or () for variable in found.nodes}
    badges = {
        variable: _badge(index.chain_number(variable), variable in events, variable in differing)
        for variable in index.mentions
        if variable in events or variable in differing or index.chain_number(variable)
    }
    cards = []
    for position, sentence in enumerate(document.sentences):
        found = differences[position] if differences else None
        gold_graph = found.gold.graph if found and found.count else None
        previous = document.sentences[position - 1]
        cards.append(
            Card(
                number=position + 1,
                sentence=sentence,
                words=_words(index, sentence),
                starts_paragraph=position > 0
                and _starts_paragraph(document.text, previous, sentence),
                figure=figure(sentence.graph, badges) if sentence.graph else None,
                warnings=_warnings(sentence),
                differences=found,
                gold_figure=figure(gold_graph, {}) if gold_graph else None,
            )
        )
    return cards
