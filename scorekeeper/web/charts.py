"""Line charts as coordinates, which a template draws as SVG."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from scorekeeper.game.sheet import Sheet
from scorekeeper.stats.tally import Tally

WIDTH, LEFT, RIGHT, TOP, BOTTOM = 340, 34, 96, 10, 32
LABEL_HEIGHT = 14
LONGEST_LABEL = 9
MOST_RATINGS = 8

Points = Sequence[Sequence[int]]


@dataclass(frozen=True)
class Line:
    label: str
    last: int
    path: str
    end_x: float
    end_y: float
    label_y: float


@dataclass(frozen=True)
class Chart:
    height: int
    left: int
    right: int
    x_title: str
    x_ticks: dict[int, float]
    y_ticks: dict[int, float]
    lines: list[Line]
    width: int = WIDTH


def race_chart(sheet: Sheet) -> Chart | None:
    starters = range(len(sheet.record.game.names))
    series = {
        sheet.names[player]: [(0, 0)] * (player in starters)
        + [
            (row.hand.number, row.totals[player])
            for row in sheet.scored
            if player in sheet.record.seating.at_table(row.hand.number)
        ]
        for player in sheet.seats
    }
    return _chart(series, "Hand") if sheet.scored else None


def charted_ratings(tally: Tally, person: str) -> dict[str, Points]:
    people = sorted(tally.ratings, key=lambda p: -tally.ratings[p]["games"])
    return {
        tally.names[p]: tally.ratings[p]["steps"]
        for p in [p for p in people if person in ("", p)][:MOST_RATINGS]
    }


def rating_chart(series: Mapping[str, Points]) -> Chart | None:
    return _chart(series, "Game") if series else None


def _chart(series: Mapping[str, Points], x_title: str) -> Chart:
    series = {name: points for name, points in series.items() if points}
    xs, ys = ([point[axis] for points in series.values() for point in points] for axis in (0, 1))
    height = max(210, LABEL_HEIGHT * len(series) + TOP + BOTTOM)
    first_x, last_x, y_ticks = min(xs), max(xs), _ticks(min(ys), max(ys))

    def x_at(x: int) -> float:
        return round(LEFT + (WIDTH - LEFT - RIGHT) * (x - first_x) / (last_x - first_x or 1), 1)

    def y_at(y: int) -> float:
        share = (y - y_ticks[0]) / (y_ticks[-1] - y_ticks[0])
        return round(height - BOTTOM - (height - TOP - BOTTOM) * share, 1)

    label_ys = _spread(
        {name: y_at(points[-1][1]) for name, points in series.items()}, height - BOTTOM
    )
    lines = [
        Line(
            label=name
            if len(name) <= LONGEST_LABEL
            else f"{name[: LONGEST_LABEL - 3]}…{name[-2:]}",
            last=points[-1][1],
            path=" ".join(f"{x_at(x)},{y_at(y)}" for x, y in points),
            end_x=x_at(points[-1][0]),
            end_y=y_at(points[-1][1]),
            label_y=label_ys[name],
        )
        for name, points in series.items()
    ]
    x_ticks = {x: x_at(x) for x in _ticks(first_x, last_x) if first_x <= x <= last_x}
    return Chart(
        height, LEFT, WIDTH - RIGHT, x_title, x_ticks, {y: y_at(y) for y in y_ticks}, lines
    )


def _ticks(low: int, high: int) -> range:
    """Round numbers that cover both ends."""
    steps = (factor * 10**power for power in range(10) for factor in (1, 2, 5))
    step = next(step for step in steps if 5 * step >= high - low)
    first = low // step * step
    return range(first, max(math.ceil(high / step) * step, first + step) + 1, step)


def _spread(wanted: dict[str, float], lowest: float) -> dict[str, float]:
    """Move labels apart until none overlaps, keeping their order and keeping them on the chart."""
    names, placed = sorted(wanted, key=wanted.__getitem__), list[float]()
    for name in names:
        placed.append(max(wanted[name], placed[-1] + LABEL_HEIGHT if placed else TOP))
    last = len(names) - 1
    return {
        name: round(min(placed[n], lowest - (last - n) * LABEL_HEIGHT), 1)
        for n, name in enumerate(names)
    }
