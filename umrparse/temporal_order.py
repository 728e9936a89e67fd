"""Keeps a document's temporal links consistent."""

from collections.abc import Hashable

from umrparse._point_order import Point, PointOrder


class TemporalOrder:
    """Links between events and times, each taken as an interval with a start and an end.

    As in the guidelines, a label describes the second end: `(today, contained, taste)` puts the
    tasting within today. A link is refused exactly when no timeline could satisfy it together
    with those already kept.

    >>> order = TemporalOrder()
    >>> order.add("leave", "after", "eat"), order.add("eat", "contained", "chew")
    (True, True)
    >>> order.add("leave", "overlap", "chew")
    False
    """

    def __init__(self) -> None:
        self._points = PointOrder()
        self._intervals: dict[Hashable, tuple[Point, Point]] = {}

    def _interval(self, name: Hashable) -> tuple[Point, Point]:
        if name not in self._intervals:
            end, start = self._points.new_point(), self._points.new_point()
            self._points.order((start, end))
            self._intervals[name] = start, end
        return self._intervals[name]

    def add(self, first: Hashable, label: str, second: Hashable) -> bool:
        """Keep a link and return True, unless it contradicts the earlier ones.

        Labels that say nothing of order, such as `depends-on`, are always accepted.
        """
        if label in ("before", "contains"):
            first, second = second, first
        (first_start, first_end), (second_start, second_end) = map(self._interval, (first, second))
        match label:
            case "after" | "before":
                return self._points.order((first_end, second_start))
            case "contained" | "contains":
                return self._points.order((first_start, second_start), (second_end, first_end))
            case "overlap":
                return self._points.order((first_start, second_end), (second_start, first_end))
            case "same-event":
                return self._points.merge((first_start, second_start), (first_end, second_end))
        return True
