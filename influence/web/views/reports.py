"""A player's reports, and what they know."""

from influence import config
from influence.cycles.screens import reports as screens
from influence.cycles.services import history, reports
from influence.rulesets.v20.screens import sheets
from influence.rulesets.v20.services import dossiers, loading
from influence.text.screens import Screen
from influence.web import stamps
from influence.web.pages import View, or_missing, page
from influence.web.visits import Visit


@page("reports/", "+influence", needs=config.has_windows)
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
        "proof": screens.proof(reports.proof(visit.actor, shown)),
        "earlier": max((each for each in published if each < shown), default=None),
        "later": min((each for each in published if each > shown), default=None),
    }
    return View("report.html", f"Your report for {reading.cycle}", context)


@page("dossier/", "+influence", needs=config.has_windows)
def dossier(visit: Visit) -> View:
    who, entries = dossiers.dossier(visit.actor, "")
    context = {
        "screen": sheets.dossier(who.name, entries, loading.rules()),
        "entries": {str(number): clue.label for number, (clue, *_) in enumerate(entries, 1)},
        "stamp": _stamp(entries),
    }
    return View("dossier.html", "Your dossier", context)


@dossier.action("give")
def give(visit: Visit) -> Screen:
    stamps.require(visit, _stamp(dossiers.dossier(visit.actor, "")[1]), "your dossier")
    entry, to = visit.required("entry", "the entry"), visit.required("to", "the name")
    return visit.run("+influence/give", f"{entry}={to}")


def _stamp(entries: list[dossiers.Entry]) -> str:
    return stamps.of([(clue.label, clue.detail) for clue, *_ in entries])
