"""The city at a glance: a bar for each holder of each area, beside a line of how it has moved."""

from collections.abc import Sequence
from typing import NamedTuple

from influence.core.actor import Role
from influence.rulesets.v20.screens import overview as screens
from influence.rulesets.v20.services import overview
from influence.rulesets.v20.services.overview import Holder
from influence.text.screens import Heading
from influence.web.pages import STORY, View, or_missing, page
from influence.web.visits import Visit

_WIDTH, _HEIGHT = 48, 16  # of a line of history, as in glance.html


class Bar(NamedTuple):
    """`length` and `lost` are in hundredths of one scale, which the whole page shares."""

    holder: Holder
    length: float
    lost: float
    points: str


@page("desk/city/", "+cycle", role=Role.STORYTELLER, menu=(STORY, 38, "At a glance"))
def glance(visit: Visit) -> View:
    with or_missing():
        shown = overview.of_city(visit.actor, visit.asked("area"))
    everyone = [each for same in shown.holders.values() for each in same]
    scale = max([1, *(max([e.now.strength + e.now.lost, *e.before]) for e in everyone)])
    most = len(everyone) if shown.area else screens.MOST_HOLDERS
    blocks = list(screens.out_of_action(shown))
    if shown.area and everyone:
        blocks[:0] = [Heading("Holdings, by cycle"), screens.one_area(shown)]
    context = {
        "area": shown.area,
        "areas": [
            (area, [_bar(each, scale) for each in same[:most]], len(same[most:]))
            for area, same in shown.holders.items()
        ],
        "races": [
            (each, round(100 * each.totals[-1] / each.needed, 1), _points(each.totals))
            for each in shown.races
        ],
        "legend": screens.legend(shown),
        "blocks": blocks,
    }
    return View("glance.html", shown.area or "The city at a glance", context)


glance.stands_for({"+cycle/city": "At a glance"})


def _bar(holder: Holder, scale: int) -> Bar:
    length, lost = (round(100 * n / scale, 1) for n in (holder.now.strength, holder.now.lost))
    return Bar(holder, length, lost, _points([*holder.before, holder.now.strength]))


def _points(values: Sequence[int]) -> str:
    """Draws no line for values that have not moved."""
    if len(set(values)) < 2:
        return ""
    step, top = _WIDTH / (len(values) - 1), max(1, *values)
    return " ".join(f"{n * step:.1f},{_HEIGHT * (1 - v / top):.1f}" for n, v in enumerate(values))
