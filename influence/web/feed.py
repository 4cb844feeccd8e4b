"""The game's dates as an iCalendar feed. It holds only what the public page of dates shows."""

from collections.abc import Iterator
from datetime import datetime

from django.conf import settings
from django.db.transaction import non_atomic_requests
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from influence.core import clock, config
from influence.cycles.ledger.models import Awaited
from influence.cycles.ledger.rulesets import Chosen
from influence.cycles.windows.models import Cycle
from influence.errors import Refusal
from influence.web import links

_CYCLES_SHOWN = 6


@non_atomic_requests
@require_safe
def serve(request: HttpRequest) -> HttpResponse:
    from icalendar import Calendar, Event  # slow to import, and few requests need it

    try:
        dates, address = list(_dates()), links.portal_address()
    except Refusal as refusal:  # faulty house rules
        return HttpResponse(refusal.message, "text/plain; charset=utf-8", status=503)
    calendar = Calendar()
    calendar.add("prodid", "-//evennia-influence//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", settings.SERVERNAME)
    for key, title, when in dates:
        event = Event()
        # A date that moves keeps its UID, so that a subscriber's copy moves with it.
        event.add("uid", f"{address}#{key}")
        event.add("dtstamp", clock.now())
        event.add("dtstart", when)
        event.add("summary", f"{settings.SERVERNAME}: {title}")
        event.add("url", address)
        calendar.add_component(event)
    return HttpResponse(calendar.to_ical(), "text/calendar; charset=utf-8")


def _dates() -> Iterator[tuple[str, str, datetime]]:
    for cycle in Cycle.objects.order_by("-number")[:_CYCLES_SHOWN]:
        yield f"deadline-{cycle.number}", f"orders for {cycle} are due", cycle.deadline
        if reports := cycle.published_at or (None if cycle.held else cycle.publish_at):
            yield f"reports-{cycle.number}", f"reports for {cycle}", reports
    rulesets = [game.key for game in config.parts(Chosen)]
    clocks = Awaited.objects.filter(kind=Awaited.CLOCK, ruleset__in=rulesets).exclude(key="day")
    for key, due in clocks.order_by("due", "key").values_list("key", "due").distinct():
        if due:
            yield f"{key}-{due:%Y%m%d}", f"the {key} turns", due
