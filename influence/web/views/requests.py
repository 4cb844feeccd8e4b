"""Requests: a player's own, and for a storyteller everyone's."""

from urllib.parse import urlencode

from influence.requests import browsing, buckets, screens
from influence.requests.browsing import Filter
from influence.text.screens import Screen
from influence.web.pages import View, or_missing, page
from influence.web.visits import Visit


@page("requests/", "+request")
def requests(visit: Visit) -> View:
    term = visit.asked("search")
    which: Filter = "search" if term else "all" if visit.asked("all") else "current"
    with or_missing():
        listing = browsing.listing(visit.actor, which, term, visit.number("page") or 1, desk=True)
    query = "&" + urlencode({"search": term, "all": visit.asked("all")})
    context = {"listing": listing, "which": which, "query": query, "buckets": buckets.every()}
    return View("requests.html", "Requests" if listing.desk else "Your requests", context)


@requests.action("file")
def file(visit: Visit) -> Screen:
    title = f"{buckets.pick(visit.text('bucket'))}/{visit.title()}"
    return visit.run("+request/create", f"{title}={visit.required('text', 'the text')}")


@page("requests/<int:number>/", "+request", under="requests")
def request(visit: Visit, number: int) -> View:
    with or_missing():
        reading = browsing.read(visit.actor, number, visit.number("page") or 1)
    screen = screens.request_screen(visit.actor, reading)
    context = {"screen": screen, "thread": reading.thread, "entries": reading.entries}
    return View("request.html", screen.title, context)


@request.action("reply", "discuss", "approve", "deny", "close", "reopen")
def write(visit: Visit, number: int) -> Screen:
    text = visit.text("text")
    return visit.run(f"+job/{visit.text('do')}", f"{number}={text}" if text else str(number))


@request.action("claim")
def claim(visit: Visit, number: int) -> Screen:
    return visit.run("+job/claim", str(number))
