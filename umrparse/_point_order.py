"""A growing partial order that refuses cycles.

All points stand in one list that agrees with the order, so most new constraints already hold.
For the others, two searches take turns, forwards and backwards, between the two points, and the
one that ends first has its points moved. The cost is thus that of the smaller side, however
many points are tied to a hub.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field

_RANK_GAP = 1 << 32


@dataclass(slots=True, eq=False, repr=False)
class Point:
    """`rank` grows along the list that `previous` and `next` thread."""

    rank: int = 0
    previous: "Point | None" = None
    next: "Point | None" = None
    earlier: list["Point"] = field(default_factory=list)
    later: list["Point"] = field(default_factory=list)
    merged_into: "Point | None" = None

    def current(self) -> "Point":
        point = self
        while point.merged_into:
            point = point.merged_into
        return point


def _make_room(anchor: Point) -> None:
    """Spreads out the shortest stretch after `anchor` that is sparse enough to stay cheap."""
    stretch: list[Point] = []
    end = anchor.next
    while end and end.rank - anchor.rank <= (len(stretch) + 1) ** 2:
        stretch.append(end)
        end = end.next
    gap = (end.rank - anchor.rank) // (len(stretch) + 1) if end else _RANK_GAP
    for place, point in enumerate(stretch, 1):
        point.rank = anchor.rank + place * gap


def _move_after(anchor: Point, point: Point) -> None:
    if point.previous:
        point.previous.next = point.next
    if point.next:
        point.next.previous = point.previous
    _make_room(anchor)
    point.previous, point.next = anchor, anchor.next
    anchor.next = point
    if point.next:
        point.next.previous = point
    point.rank = (anchor.rank + point.next.rank) // 2 if point.next else anchor.rank + _RANK_GAP


def _search(start: Point, found: set[Point], ranks: range, forwards: bool) -> Iterator[Point]:
    """Yields the far end of each constraint it tries, collecting those within `ranks`."""
    queue = deque([start])
    while queue:
        point = queue.popleft()
        for neighbour in map(Point.current, point.later if forwards else point.earlier):
            if neighbour not in found and neighbour.rank in ranks:
                found.add(neighbour)
                queue.append(neighbour)
            yield neighbour


def _move_all_after(anchor: Point, points: set[Point]) -> None:
    for point in sorted(points, key=lambda point: point.rank):
        _move_after(anchor, point)
        anchor = point


def _bring_before(first: Point, second: Point) -> bool:
    """Puts `first`, which stands after `second`, just before it, if the constraints allow."""
    ranks = range(second.rank, first.rank + 1)
    after_second, before_first = {second}, {first}
    forwards = _search(second, after_second, ranks, forwards=True)
    backwards = _search(first, before_first, ranks, forwards=False)
    while True:
        if (reached := next(forwards, None)) is None:
            _move_all_after(first, after_second)
            return True
        if reached in before_first:
            return False
        if (reached := next(backwards, None)) is None:
            assert second.previous, "the list starts with a point that nothing refers to"
            _move_all_after(second.previous, before_first)
            return True
        if reached in after_second:
            return False


def _bring_together(one: Point, other: Point) -> bool:
    earlier, later = sorted((one.current(), other.current()), key=lambda point: point.rank)
    return earlier is later or _bring_before(later, earlier)


def _merge_neighbours(one: Point, other: Point) -> None:
    smaller, larger = sorted((one, other), key=lambda point: len(point.earlier) + len(point.later))
    if smaller is not larger:
        larger.earlier += smaller.earlier
        larger.later += smaller.later
        smaller.merged_into, smaller.earlier, smaller.later = larger, [], []


class PointOrder:
    """Each method keeps all of its pairs or, if they would close a cycle, none."""

    def __init__(self) -> None:
        self._head = Point()

    def new_point(self) -> Point:
        point = Point()
        _move_after(self._head, point)
        return point

    def order(self, *pairs: tuple[Point, Point]) -> bool:
        """Require the first point of each pair to come before the second."""
        ends = [(first.current(), second.current()) for first, second in pairs]
        for done, (first, second) in enumerate(ends):
            if first is second or (first.rank > second.rank and not _bring_before(first, second)):
                for earlier, later in ends[:done]:
                    earlier.later.pop()
                    later.earlier.pop()
                return False
            first.later.append(second)
            second.earlier.append(first)
        return True

    def merge(self, *pairs: tuple[Point, Point]) -> bool:
        """Make each pair one point. Merging one pair must not be able to order another."""
        if not all(_bring_together(*pair) for pair in pairs):
            return False
        for one, other in pairs:
            _bring_together(one, other)
            _merge_neighbours(one.current(), other.current())
        return True
