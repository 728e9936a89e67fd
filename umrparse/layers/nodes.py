"""The node that a word evokes."""

from umrparse.discourse.mentions import find_mentions
from umrparse.document import Sentence


def word_nodes(sentence: Sentence) -> dict[int, str]:
    """Variables by word. Where a word has several, it is the one that the word refers to."""
    nodes = sentence.graph.nodes if sentence.graph else {}
    found = {w: v for v, node in nodes.items() if node.concept != "name" for w in node.tokens}
    mentions = find_mentions(sentence)
    return found | {word: events[0] for word, events in mentions.events.items()} | mentions.entities
