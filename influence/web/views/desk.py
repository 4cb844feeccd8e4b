"""The storyteller's desk: the queue beside one order."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple
from urllib.parse import quote

from influence import config
from influence.actor import Role
from influence.cycles.models import Order
from influence.cycles.screens import desk as screens
from influence.cycles.services import answers, items, sight
from influence.cycles.services import desk as service
from influence.cycles.services.cases import Case
from influence.cycles.services.items import Item, Need
from influence.text.screens import Screen, Span, Text, reply
from influence.web import stamps
from influence.web.pages import Go, View, address, after_the_first_window, or_missing, page
from influence.web.visits import Visit

MOST_LISTED = 200

Needs = Sequence[tuple[Need | None, Item]]


class Line(NamedTuple):
    item: Item
    link: str
    need: str
    verdict: Span
    holder: str
    is_open: bool


@page("desk/", "+cycle", role=Role.STORYTELLER, needs=config.has_windows)
@after_the_first_window
def desk(visit: Visit) -> View:
    actor, everything = visit.actor, bool(visit.asked("all"))
    with or_missing():
        cases = service.view(actor, visit.asked("order")) if visit.asked("order") else []
    holders: dict[int, str] = {}
    needs: Needs
    if everything:
        listing = service.overview(actor)
        cycle = listing.cycle
        needs = [(item.need(published=False), item) for item in listing.items]
    else:
        cycle, needs, holders = service.queue(actor)
    open_order = cases[0].item.pk if cases else None
    tally = Counter(need for need, _ in needs if need)
    context = {
        "cycle": cycle,
        "everything": everything,
        "tally": sorted((need.name.title(), number) for need, number in tally.items()),
        **_stretch(visit, needs, holders, open_order),
        **(_case(cases[0]) if cases else {}),
    }
    return View("desk.html", f"The desk: {cycle}", context)


@desk.action("next")
def take_next(visit: Visit) -> Go:
    cycle, case = service.take_next(visit.actor)
    return _on_to(visit, case, None if case else reply(f"Nothing in {cycle} is waiting for you."))


@desk.action("answer")
def answer(visit: Visit) -> Screen | Go:
    done = answers.answer(visit.actor, [_order(visit)], visit.required("text", "the answer"))
    cycle, item = done.answered[0]
    when = "It is in their report now." if cycle.is_published else "It goes out with the report."
    told = reply(Text(f"Answered {item.address}. {when}", "good"))
    return _on_to(visit, done.following, told) if done.moved_on else told


@desk.action("keep", "unanswer")
def settle(visit: Visit) -> Screen:
    return visit.run(f"+cycle/{visit.text('do')}", _order(visit))


@desk.action("rule")
def rule(visit: Visit) -> Screen:
    named = (
        f"{name} {visit.text(name)}" for name in ("difficulty", "modifier") if visit.text(name)
    )
    ruling = ", ".join(filter(None, (*named, visit.text("ruling"))))
    return _ruled(visit, ruling or visit.required("ruling", "the ruling"))


@desk.action("void")
def void(visit: Visit) -> Screen:
    return _ruled(visit, f"void {visit.text('reason')}")


@desk.action("clear")
def clear(visit: Visit) -> Screen:
    return _ruled(visit, "clear")


def _order(visit: Visit) -> str:
    """From the form, where it names its cycle, which may have been published meanwhile."""
    named = visit.required("order", "the order")
    item = items.addressed(sight.of(visit.actor), named).items[0]
    stamps.require(visit, _stamp(item, item.row()), "the order, its result or its answer")
    return named


def _stamp(item: Item, order: Order) -> str:
    return stamps.of(
        order.desk_summary, order.text, order.answer, item.verdict, item.result__effects
    )


def _ruled(visit: Visit, ruling: str) -> Screen:
    """The page shows the recounted dice, so the reply keeps only its sentences."""
    done = visit.run("+cycle/rule", f"{_order(visit)}={ruling}")
    return done if done.refused else reply(*(b for b in done.blocks if isinstance(b, Text)))


def _on_to(visit: Visit, case: Case | None, told: Screen | None) -> Go:
    return Go(address("desk", all=visit.asked("all"), order=case and case.item.full_address), told)


def _stretch(
    visit: Visit, needs: Needs, holders: Mapping[int, str], open_order: int | None
) -> dict[str, Any]:
    """Of a long list, the part around the open order, so that the keys can walk the whole of it."""
    here = next((at for at, (_, item) in enumerate(needs, 1) if item.pk == open_order), 1)
    wanted = visit.number("start") or here - MOST_LISTED // 2
    first = max(1, min(wanted, len(needs) - MOST_LISTED + 1))
    last = min(len(needs), first + MOST_LISTED - 1)
    everything = int(bool(visit.asked("all")))
    link = address("desk") + ("?all=1&order=" if everything else "?order=")
    lines = [
        Line(
            item,
            link + quote(item.full_address, safe="/@"),
            need.name.title() if need else "",
            screens.verdict(item),
            holders.get(item.pk, ""),
            item.pk == open_order,
        )
        for need, item in needs[first - 1 : last]
    ]
    earlier = address("desk", all=everything, start=max(1, first - MOST_LISTED))
    return {
        "lines": lines,
        "listed": f"{first} to {last} of {len(needs)}" if len(lines) < len(needs) else len(needs),
        "earlier": earlier if first > 1 else "",
        "later": address("desk", all=everything, start=last + 1) if last < len(needs) else "",
    }


def _case(case: Case) -> dict[str, Any]:
    return {
        "case": case,
        "stamp": _stamp(case.item, case.order),
        "verdict": screens.verdict(case.item),
        "account": list(screens.account(case.item, case.order)),
        "related": [(item, screens.verdict(item)) for item in case.related],
        "plot_notes": list(screens.plot_notes(case.plot_notes)),
        "difficulties": range(2, 11),
        "modifiers": [f"{dice:+}" for dice in range(-5, 6)],
    }
