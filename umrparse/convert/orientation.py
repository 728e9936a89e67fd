"""Decides under which of its ends each link is written."""

from collections import deque
from collections.abc import Iterator

from umrparse.convert.draft import Draft, Vertex


def orient(draft: Draft) -> None:
    """Make the graph, as written, connected and free of cycles, with its nodes top down.

    Links keep their written direction wherever that is possible.
    """
    rank: dict[Vertex, int] = {}
    for top in _tops(draft, rank):
        for vertex in reversed(_bottom_up(top, rank)):
            rank[vertex] = len(rank)
    for vertex, position in rank.items():
        for link in vertex.out:
            link.inverted = rank[link.target] < position
    draft.vertices = dict.fromkeys(rank)


def _tops(draft: Draft, placed: dict[Vertex, int]) -> Iterator[Vertex]:
    """The root, then each node that no written path reaches, starting beside those placed."""
    yield draft.root
    if len(placed) == len(draft.vertices):
        return
    waiting, seen = deque([draft.root]), {draft.root}
    strays = (vertex for vertex in list(draft.vertices) if vertex not in seen)
    while len(placed) < len(draft.vertices):
        if not waiting:
            waiting.append(next(strays))
            seen.add(waiting[0])
            draft.connect(draft.root, "other-role", waiting[0])
            draft.note("attach a loose node", waiting[0].concept)
        vertex = waiting.popleft()
        if vertex not in placed:
            yield vertex
        for link in [*vertex.out, *vertex.into]:
            if (other := link.target if link.source is vertex else link.source) not in seen:
                seen.add(other)
                waiting.append(other)


def _bottom_up(top: Vertex, placed: dict[Vertex, int]) -> list[Vertex]:
    """The unplaced nodes written under `top`, each after all that lies under it."""
    finished: list[Vertex] = []
    seen: set[Vertex] = set()
    stack = [(top, False)]
    while stack:
        vertex, done = stack.pop()
        if done:
            finished.append(vertex)
        elif vertex not in seen and vertex not in placed:
            seen.add(vertex)
            stack.append((vertex, True))
            for link in vertex.out:
                if not link.inverted:
                    stack.append((link.target, False))
            for link in vertex.into:
                if link.inverted:
                    stack.append((link.source, False))
    return finished
