"""The storyteller's desk: the queue beside one order."""

from collections import Counter
from collections.abc import Iterable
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


class Line(NamedTuple):
    item: Item
    link: str
    need: str
    verdict: Span
    holder: str


@page("desk/", "+cycle", role=Role.STORYTELLER, needs=config.has_windows)
@after_the_first_window
def desk(visit: Visit) -> View:
    actor, everything = visit.actor, bool(visit.asked("all"))
    with or_missing():
        cases = service.view(actor, visit.asked("order")) if visit.asked("order") else []
    holders: dict[int, str] = {}
    needs: Iterable[tuple[Need | None, Item]]
    if everything:
        listing = service.overview(actor)
        cycle = listing.cycle
        needs = [(item.need(published=False), item) for item in listing.items]
    else:
        cycle, needs, holders = service.queue(actor)
    start = address("desk") + ("?all=1&order=" if everything else "?order=")
    lines = [
        Line(
            item,
            start + quote(item.full_address, safe="/@"),
            need.name.title() if need else "",
            screens.verdict(item),
            holders.get(item.pk, ""),
        )
        for need, item in needs
    ]
    context = {
        "cycle": cycle,
        "lines": lines,
        "everything": everything,
        "tally": sorted(Counter(line.need for line in lines if line.need).items()),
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
