"""The node that a word evokes."""

from umrparse.discourse.mentions import find_mentions, head_word
from umrparse.document import Sentence


def word_nodes(sentence: Sentence) -> dict[int, str]:
    """Variables by head word. Where a word has several, it is the one that the word refers to."""
    nodes = sentence.graph.nodes if sentence.graph else {}
    aligned = ((v, node) for v, node in nodes.items() if node.tokens)
    found = {head_word(node.tokens, sentence.tokens): variable for variable, node in aligned}
    mentions = find_mentions(sentence)
    return found | {word: events[0] for word, events in mentions.events.items()} | mentions.entities
