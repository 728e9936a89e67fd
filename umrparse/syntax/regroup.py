"""From the user's tokens to the syntactic words that the stages work on, and back."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

from umrparse.document import Document, Sentence, Token
from umrparse.graph import Graph, Node
from umrparse.syntax.tokens import split_token

Alignment = tuple[int, ...]


def split_sentence(sentence: Sentence, text: str | None) -> Sentence:
    """A copy of the sentence over syntactic words. Tokens that have any UD stay as they are."""
    analysed = any(token.upos or token.deprel for token in sentence.tokens)
    groups = [[token] if analysed else split_token(token, text) for token in sentence.tokens]
    spans = [range(*ends) for ends in pairwise(accumulate(map(len, groups), initial=0))]
    words = [word for group in groups for word in group]
    return _rebuilt(sentence, words, lambda tokens: _spread(tokens, spans))


def restore_tokens(parsed: Document, given: Document) -> Document:
    """`parsed` over the tokens of `given`, the document that was handed to the analyser."""
    if not given.sentences:
        return parsed
    pairs = zip(parsed.sentences, given.sentences, strict=True)
    return replace(parsed, sentences=[_restored(*pair) for pair in pairs])


def _restored(parsed: Sentence, given: Sentence) -> Sentence:
    words = parsed.tokens
    if len(words) == len(given.tokens):
        return parsed
    spans = token_spans(given.tokens, words)
    owners = [index for index, span in enumerate(spans) for _ in span]
    ranks = _ranks(words)
    tokens = []
    for token, span in zip(given.tokens, spans, strict=True):
        word = words[min(span, key=ranks.__getitem__)]
        head = None if word.head is None else owners[word.head]
        tokens.append(replace(word, text=token.text, start=token.start, end=token.end, head=head))
    as_given = {_spread(alignment, spans): alignment for alignment in _alignments(given.graph)}

    def gather(alignment: Alignment) -> Alignment:
        return as_given.get(alignment) or tuple(dict.fromkeys(owners[i] for i in alignment))

    return _rebuilt(parsed, tokens, gather)


def token_spans(tokens: Sequence[Token], words: Sequence[Token]) -> list[range]:
    """The indices of the words that spell each token."""
    lengths = accumulate((len(word.text) for word in words), initial=0)
    word_at = {offset: index for index, offset in enumerate(lengths)}
    offsets = accumulate((len(token.text) for token in tokens), initial=0)
    return [range(word_at[start], word_at[end]) for start, end in pairwise(offsets)]


def _ranks(words: Sequence[Token]) -> list[tuple[bool, int]]:
    """The word of lowest rank heads a token. Going by depth keeps the tokens a tree."""
    dependents: dict[int | None, list[int]] = {}
    for index, word in enumerate(words):
        dependents.setdefault(word.head, []).append(index)
    ranks = [(True, 0)] * len(words)
    queue = [(index, 0) for index in dependents.get(None, ())]
    for index, depth in queue:
        ranks[index] = (words[index].upos == "PUNCT" and index not in dependents, depth)
        queue.extend((dependent, depth + 1) for dependent in dependents.get(index, ()))
    return ranks


def _spread(alignment: Alignment, spans: Sequence[range]) -> Alignment:
    return tuple(word for token in alignment for word in spans[token])


def _alignments(graph: Graph | None) -> list[Alignment]:
    if graph is None:
        return []
    return [node.tokens for node in graph.nodes.values()] + [a.tokens for a in graph.attributes]


def _rebuilt(
    sentence: Sentence, tokens: list[Token], realign: Callable[[Alignment], Alignment]
) -> Sentence:
    """A copy that shares nothing mutable with `sentence`."""
    graph = sentence.graph and Graph(
        sentence.graph.root,
        {name: Node(n.concept, realign(n.tokens)) for name, n in sentence.graph.nodes.items()},
        list(sentence.graph.edges),
        [replace(a, tokens=realign(a.tokens)) for a in sentence.graph.attributes],
    )
    return replace(
        sentence,
        tokens=tokens,
        graph=graph,
        temporal=list(sentence.temporal),
        modal=list(sentence.modal),
        coref=list(sentence.coref),
        fallbacks=list(sentence.fallbacks),
        meta=dict(sentence.meta),
    )
