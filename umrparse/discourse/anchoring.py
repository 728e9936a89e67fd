"""Puts links between words on the nodes that those words mention."""

from collections.abc import Collection, Sequence

from umrparse.discourse.mentions import Mentions
from umrparse.document import AUTHOR, ROOT, Layer, Relation, Sentence
from umrparse.links import Link, Position
from umrparse.temporal_order import TemporalOrder


class _Anchors:
    def __init__(self, mentions: Sequence[Mentions], links: Sequence[Link]) -> None:
        self._mentions = mentions
        self._conceivers = {link.first for link in links if link.layer == "modal"}

    def _variables(self, link: Link, end: Position | str, is_second: bool) -> list[str]:
        if isinstance(end, str):
            return [end]
        found = self._mentions[end.sentence]
        events = found.events.get(end.word, [])
        entity = [found.entities[end.word]] if end.word in found.entities else []
        time = [found.times[end.word]] if end.word in found.times else []
        if link.layer == "coref":
            return (events + entity if link.label == "same-event" else entity + events)[:1]
        if not is_second:
            return (events + time if link.layer == "temporal" else entity + events)[:1]
        # Every event of a word needs its time and its source.
        if link.layer == "temporal":
            return events or time
        return events + entity if end in self._conceivers else events

    def relations(self, link: Link) -> list[Relation]:
        firsts = self._variables(link, link.first, is_second=False)
        seconds = self._variables(link, link.second, is_second=True)
        return [Relation(a, link.label, b) for a in firsts for b in seconds if a != b]


def anchor(
    sentences: Sequence[Sentence],
    mentions: Sequence[Mentions],
    links: Sequence[Link],
    open_layers: Sequence[Collection[Layer]],
) -> list[Link]:
    """Add the links to each sentence's open layers, and return those that found no node.

    A triple that contradicts a given one, or an earlier one of `links`, is left out.
    """
    order = TemporalOrder()
    for sentence in sentences:
        for given in (*sentence.coref, *sentence.temporal):
            order.add(given.first, given.label, given.second)
    anchors = _Anchors(mentions, links)
    lost = []
    for link in links:
        assert isinstance(link.second, Position)
        if link.layer in open_layers[link.second.sentence]:
            relations = anchors.relations(link)
            if not relations:
                lost.append(link)
            sentences[link.second.sentence].layer(link.layer).extend(
                r
                for r in relations
                if link.layer == "modal" or order.add(r.first, r.label, r.second)
            )
    for sentence, layers in zip(sentences, open_layers, strict=True):
        if sentence.modal and "modal" in layers:
            sentence.modal.sort(key=lambda relation: relation.first != AUTHOR)
            sentence.modal.insert(0, Relation(ROOT, "modal", AUTHOR))
    return lost
