"""A player's reports, and the windows' dates and news."""

from typing import Any

from influence.cycles.windows.screens import reports as screens
from influence.cycles.windows.services import cycles, history, queries, reports
from influence.cycles.windows.services.reports import Reading
from influence.text.screens import Screen
from influence.web import fields
from influence.web.forms import Form
from influence.web.pages import OWN, View, address, or_missing, page, panel
from influence.web.visits import Visit
from influence.web.windows import Countdown


@page("reports/", "+influence", menu=(OWN, 30, "Reports"))
def report(visit: Visit) -> View:
    published = [cycle.number for cycle in history.every_cycle() if cycle.is_published]
    number = visit.number("cycle")
    if not published and number is None:
        return View("report.html", "Reports")
    with or_missing():
        reading = reports.own(visit.actor, number)
    shown = reading.cycle.number
    context = {
        "screen": screens.report(reading),
        "query": _querying(visit, reading),
        "proof": screens.proof(reports.proof(visit.actor, shown)),
        "earlier": max((each for each in published if each < shown), default=None),
        "later": min((each for each in published if each > shown), default=None),
    }
    return View("report.html", f"Your report for {reading.cycle}", context)


def _querying(visit: Visit, reading: Reading) -> Form:
    def ask(order: int | None, text: str) -> Screen:
        return screens.queried(queries.ask(visit.actor, number, str(order or ""), text))

    number = reading.cycle.number
    own = {order.number: f"{order.number}. {order.summary}" for order in reading.orders}
    boxes = {
        "order": fields.choice("About", own, blank="The whole report"),
        "text": fields.prose("Your question", rows=3),
    }
    return Form(visit, "query", "Ask the storytellers", ask, boxes, about=number, showing=None)


@panel("city")
def news(visit: Visit, number: int) -> dict[str, Any]:
    waiting, (entries, more) = cycles.unpublished(), history.news(number)
    return {
        "windowed": True,
        "countdown": Countdown.of(waiting[-1], visit.actor.now) if waiting else None,
        "closed": waiting[:-1],
        "news": entries,
        "more": more,
    }


def _of_cycle(subject: str) -> str | tuple[str, str]:
    if subject.isdecimal():
        return address("report", cycle=subject)
    return "" if subject else ("Reports", address("report"))


report.stands_for({"+influence/report": "Report {}", "+influence/verify": "Report {}"}, _of_cycle)
