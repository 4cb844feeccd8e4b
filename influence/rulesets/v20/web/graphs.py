"""Laying a cycle's moves out on a ring, with the one in question at its centre.

A point is a complex number, in the units of a drawing with its origin in the middle.
"""

import cmath
import math
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.safestring import SafeString, mark_safe

from influence.cycles.windows.screens.desk import verdict
from influence.cycles.windows.services.items import Item
from influence.rulesets.v20.services.intrigue import Intrigue, Move, Subject
from influence.text.screens import Span

# Past this many parties, names turn to point outwards, and moves lose their numbers.
MOST_AT_EASE = 16
MOST_NUMBERED = 40
_RING, _CROWDED_RING = 250, 255
_NODE, _CROWDED_NODE = 22, 6
_LONGEST_LABEL = 24
# How far along its line a move's number may sit. It takes the first with room, or the roomiest.
_SPOTS = (0.25, 0.4, 0.55, 0.12, 0.7)
_ELBOW_ROOM = 44


class Node(NamedTuple):
    party: Subject
    at: str
    label: str
    label_at: str
    anchor: str
    guards: Sequence[Item]


class Edge(NamedTuple):
    number: int
    ending: str
    path: str
    number_at: str


class Line(NamedTuple):
    number: int
    ending: str
    move: Move
    verdict: Span


@dataclass(frozen=True)
class Graph:
    nodes: Sequence[Node]
    edges: Sequence[Edge]
    lines: Sequence[Line]  # none when there are too many to read, until one party is chosen
    moves: int
    crowded: bool
    radius: int


def parties(moves: Iterable[Move]) -> list[Subject]:
    return sorted({party for move in moves for party in (move.by, *move.against)})


def draw(whole: Intrigue, focus: Subject | None) -> Graph:
    moves = [move for move in whole.moves if focus in (None, move.by, *move.against)]
    around = [party for party in parties(moves) if party != focus]
    crowded = len(around) > MOST_AT_EASE
    ring, radius = (_CROWDED_RING, _CROWDED_NODE) if crowded else (_RING, _NODE)
    points = {
        party: cmath.rect(ring, math.tau * (index + 0.5) / len(around) - math.pi / 2)
        for index, party in enumerate(around)
    }
    points |= {focus: 0j} if focus else {}
    nodes = [
        _node(party, at, whole.guards.get(party, ()), crowded=crowded)
        for party, at in points.items()
    ]
    lines = [Line(n, _ending(move), move, verdict(move.item)) for n, move in enumerate(moves, 1)]
    readable = lines if focus is not None or len(lines) <= MOST_NUMBERED else []
    edges = list(_edges(lines, points, radius, numbered=bool(readable)))
    return Graph(nodes, edges, readable, len(lines), crowded, radius)


def _ending(move: Move) -> str:
    if move.item.verdict is None:
        return "unrolled"
    return "won" if move.item.result__success else "stopped" if move.was_stopped else "failed"


def _node(party: Subject, at: complex, guards: Sequence[Item], *, crowded: bool) -> Node:
    name = party.name
    label = name if len(name) <= _LONGEST_LABEL else f"{name[: _LONGEST_LABEL - 1]}\u2026"
    if crowded and at:
        left = at.real < 0
        turn = math.degrees(cmath.phase(at)) + 180 * left
        place = f"rotate({turn:.0f}) translate({-16 if left else 16} 0)"
        return Node(party, _xy(at), label, place, "end" if left else "start", guards)
    drop = 44 if at.imag >= -1 else -44
    return Node(party, _xy(at), label, f"translate(0 {drop})", "middle", guards)


def _edges(
    lines: Sequence[Line], points: Mapping[Subject, complex], radius: int, *, numbered: bool
) -> Iterator[Edge]:
    drawn = Counter[tuple[Subject, Subject]]()
    taken = deque[complex](maxlen=MOST_NUMBERED)  # to dodge them all would take quadratic time
    for line in lines:
        by = line.move.by
        for party in line.move.against:
            start, bend, end = _curve(points[by], points[party], drawn[by, party], radius)
            drawn[by, party] += 1
            number_at = ""
            if numbered:
                taken.append(_roomiest_spot(start, bend, end, taken))
                number_at = _xy(taken[-1])
            yield Edge(line.number, line.ending, f"M{_xy(start)}Q{_xy(bend)} {_xy(end)}", number_at)


def _roomiest_spot(
    start: complex, bend: complex, end: complex, taken: Iterable[complex]
) -> complex:
    def room(spot: complex) -> float:
        return min([_ELBOW_ROOM, *(abs(spot - other) for other in taken)])

    spots = ((1 - t) ** 2 * start + 2 * t * (1 - t) * bend + t**2 * end for t in _SPOTS)
    return max(spots, key=room)


def _curve(
    start: complex, end: complex, earlier: int, radius: int
) -> tuple[complex, complex, complex]:
    """Each bends to its own right, and further than any before it, so that none hides another."""
    along = end - start
    # Between two on the ring, it first dips towards the centre, clear of those in between.
    bend = (start + end) / 2 * (0.5 if start and end else 1)
    bend += along / abs(along) * 1j * (34 + 60 * earlier)
    start += (bend - start) / abs(bend - start) * (radius + 3)
    end += (bend - end) / abs(bend - end) * (radius * 1.4 + 5)
    return start, bend, end


def _xy(point: complex) -> str:
    return f"{round(point.real)} {round(point.imag)}"


def paths(edges: Iterable[Edge]) -> SafeString:
    """Draws the edges here, since a template's loop is slow. They hold no user's text."""
    return mark_safe(
        "".join(
            f'<path class="edge {ending}" d="{path}" marker-end="url(#{ending})" data-move="{n}"/>'
            for n, ending, path, _ in edges
        )
    )
