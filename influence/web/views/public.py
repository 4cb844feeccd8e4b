"""What anyone may read: the dates, the news and the rules."""

from influence import config
from influence.cycles.ledger import commands as ledger
from influence.cycles.ledger import journals
from influence.cycles.ledger import screens as ledger_screens
from influence.cycles.services import cycles, history
from influence.web import reference
from influence.web.pages import View, has_ledger, page
from influence.web.visits import Visit
from influence.web.windows import Countdown


@page("city/", None)
def city(visit: Visit) -> View:
    actor, number = visit.actor, visit.number("page") or 1
    context: dict[str, object] = {"page": number}
    more = False
    if config.has_windows():
        unpublished = cycles.unpublished()
        closed = unpublished[:-1]
        entries, more = history.news(number)
        countdown = Countdown.of(unpublished[-1], actor.now) if unpublished else None
        context |= {"windowed": True, "countdown": countdown, "closed": closed, "news": entries}
    if has_ledger():
        heard, older = journals.page(actor, "", number, news=True)
        context["clocks"] = ledger.dates(actor, "")
        context["heard"] = ledger_screens.report("", heard[::-1], "") if heard else None
        more |= older
    return View("city.html", "Around the city", {**context, "more": more})


@page("rules/", None)
def rules(visit: Visit) -> View:
    return View("rules.html", "The rules", {"chapters": list(reference.chapters())})
