"""The part of a request that runs on the game's thread: the checks, any action, then the page."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from django.http import Http404, HttpRequest
from django.middleware.csrf import get_token
from django.utils.html import format_html
from django.utils.safestring import mark_safe

from influence.errors import Refusal
from influence.text.screens import Screen, refusal_screen, reply
from influence.web import blocks, visits
from influence.web.menu import menu
from influence.web.pages import Go, Page, View, address
from influence.web.visits import Visit

_LAST_REPLY = "influence_reply"
_SIGNED_OUT = "Nothing was done, because you are not signed in as a character."


@dataclass(frozen=True)
class Answer:
    """`frame` is what every template is given."""

    view: View
    status: int = 200
    refusal: Screen | None = None
    frame: Mapping[str, Any] = field(default_factory=dict)


def answer(request: HttpRequest, page: Page | None, parts: dict[str, Any]) -> Answer | Go:
    visit = visits.of(request)
    try:
        found = _answer(visit, page, parts)
    except Http404:
        found, page = Answer(_message("Nothing here", "There is no such page."), 404), None
    if isinstance(found, Answer):
        return replace(found, frame=_frame(visit, page))
    if found.screen:
        done = blocks.as_html(found.screen.blocks)
        request.session[_LAST_REPLY] = [visit.actor.id, done, visit.text("draft")]
    return found


def trouble(refusal: Refusal, status: int) -> Answer:
    told = replace(refusal_screen(refusal), refused=False)
    return Answer(View("message.html", "That cannot be shown", {"screen": told}), status)


def _answer(visit: Visit, page: Page | None, parts: dict[str, Any]) -> Answer | Go:
    numbers = [part for part in parts.values() if isinstance(part, int)]
    in_range = all(1 <= number <= visits.LARGEST_NUMBER for number in numbers)
    if page is None or not page.exists() or not in_range:
        raise Http404
    if page.command and not visit.actor.id:
        return _way_in(visit, page)
    if page.role > visit.actor.role:
        raise Http404
    if page.command and page.command in visit.locked:
        return trouble(visit.locked[page.command], 403)
    outcome = _act(visit, page, parts) if visit.request.method == "POST" else None
    if isinstance(outcome, Go):
        return outcome
    try:
        shown = page.show(visit, **parts)
    except Refusal as refusal:  # no window yet, say
        shown = _message("Not yet", refusal.message)
    return shown if isinstance(shown, Go) else Answer(shown, 422 if outcome else 200, outcome)


def _act(visit: Visit, page: Page, parts: dict[str, Any]) -> Go | Screen | None:
    """Where to go once it is done. Otherwise the page is redrawn, under any refusal."""
    action = page.actions.get(visit.text("do"))
    if action is None:
        raise Http404
    try:
        if page.command and visit.text("as") != visit.actor.name.strip():
            raise Refusal(
                f"Nothing was done: this page was for another character, and you are now "
                f"{visit.actor.name}. Switch back, or send it again as {visit.actor.name}."
            )
        outcome = action(visit, **parts)
    except Refusal as refusal:
        return refusal_screen(refusal)
    done = Go(visit.request.get_full_path(), outcome) if isinstance(outcome, Screen) else outcome
    return done.screen if done and done.screen and done.screen.refused else done


def _way_in(visit: Visit, page: Page) -> Answer | Go:
    if page.name == "home" and not visit.signed_in:
        return Go(address("city"))
    wanted = "" if page.name == "home" else visit.request.get_full_path()
    onward = address("characters" if visit.signed_in else "sign_in", next=wanted)
    if visit.text("text"):  # which a redirect would lose
        return Answer(_message("Sign in first", _SIGNED_OUT, sign_in=onward), 403)
    return Go(onward)


def _message(title: str, text: str, sign_in: str = "") -> View:
    return View("message.html", title, {"screen": reply(text), "sign_in": sign_in})


def _frame(visit: Visit, page: Page | None) -> dict[str, Any]:
    """`guard` goes inside every form that is posted."""
    reader, done, draft = visit.request.session.pop(_LAST_REPLY, (None, "", ""))
    if reader != visit.actor.id:
        done = draft = ""
    return {
        "me": visit.actor,
        "signed_in": visit.signed_in,
        "may_switch": len(visit.characters) > 1,
        "menu": menu(visit, page.under if page else ""),
        "sent": visit.sent,
        "done": mark_safe(done),
        "saved_draft": draft,
        "guard": format_html(
            '<input type="hidden" name="csrfmiddlewaretoken" value="{}">'
            '<input type="hidden" name="as" value="{}">',
            get_token(visit.request),
            visit.actor.name,
        ),
    }
