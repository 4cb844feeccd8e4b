"""The part of a request that runs on the game's thread: the checks, the page, and any button."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from django.http import Http404, HttpRequest
from django.middleware.csrf import get_token
from django.utils.html import format_html
from django.utils.safestring import mark_safe

from influence.core.actor import answering
from influence.errors import Refusal
from influence.npcs import services as npcs
from influence.text.marks import mention
from influence.text.screens import Screen, Text, refusal_screen, reply
from influence.web import blocks, forms, mentions, menu, repeats, visits
from influence.web.pages import Go, Page, View, address
from influence.web.views.signing import sign_out, stop_acting
from influence.web.visits import Visit

_LAST_REPLY = "influence_reply"
_MISSING = (
    "There is no such page. If you had it open, what it showed has been removed, or its cycle's "
    f"deadline has passed. See how things stand now: {mention('+influence')}"
)
_SIGNED_OUT = "Nothing was done, because you are not signed in as a character."
_SIGNED_IN_AGAIN = (
    "Nothing was done, because you signed in again after this page was drawn. Send it once more."
)


@dataclass(frozen=True)
class Answer:
    """`frame` is what every template is given. `pages` are those that the visitor may open."""

    view: View
    status: int = 200
    frame: Mapping[str, Any] = field(default_factory=dict)
    pages: Sequence[Page] = ()


def answer(
    request: HttpRequest, page: Page | None, parts: dict[str, Any], *, trusted: bool
) -> Answer | Go:
    """A POST that is not `trusted` has failed the check against forgery, and must not act."""
    visit = visits.of(request)
    npc = request.session.get(visits.NPC)
    if not (npc and page and page.command and visit.actor.is_storyteller):
        return _framed(visit, page, parts, trusted=trusted)
    try:
        with npcs.as_npc(visit.actor, npc, visit.text("do") or page.name) as actor:
            as_npc = replace(visit, actor=actor, runner=visit.actor.name)
            return _framed(as_npc, page, parts, trusted=trusted)
    except Refusal as refusal:  # and whatever was done is undone
        del request.session[visits.NPC]
        request.session.pop(_LAST_REPLY, None)
        return trouble(refusal, 403)


def _framed(
    visit: Visit, page: Page | None, parts: dict[str, Any], *, trusted: bool
) -> Answer | Go:
    try:
        with answering(visit.actor):
            found = _answer(visit, page, parts, trusted=trusted)
    except Http404:
        found, page = Answer(_message("Nothing here", _MISSING), 404), None
    if isinstance(found, Go):
        return found
    return replace(found, frame=_frame(visit, page) | dict(found.frame), pages=menu.offered(visit))


def trouble(refusal: Refusal, status: int) -> Answer:
    told = replace(refusal_screen(refusal), refused=False)
    return Answer(View("message.html", "That cannot be shown", {"screen": told}), status)


def _answer(
    visit: Visit, page: Page | None, parts: dict[str, Any], *, trusted: bool
) -> Answer | Go:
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
    is_sent = visit.request.method == "POST"
    if is_sent and trusted and page.command and (first := repeats.earlier(visit)):
        return _onward(visit, first.address, first.reply)
    objection = _objection(visit, page, trusted=trusted) if is_sent else None
    try:
        shown = page.show(visit, **parts)
    except Refusal as refusal:  # no window yet, say
        shown = _message("Not yet", refusal.message)
    if isinstance(shown, Go):
        return shown
    found = _press(visit, page, shown, objection) if is_sent else Answer(shown)
    return replace(found, status=403) if isinstance(found, Answer) and not trusted else found


def _objection(visit: Visit, page: Page, *, trusted: bool) -> Refusal | None:
    """Why no button may be pressed, whichever it is."""
    if not trusted:
        return Refusal(_SIGNED_IN_AGAIN)
    if page.command and visit.text("as") != visit.actor.name.strip():
        return Refusal(
            f"Nothing was done: this page was for another character, and you are now "
            f"{visit.actor.name}. Switch back, or send it again as {visit.actor.name}."
        )
    try:
        if page.before_rolling and visit.text("do") in page.rolling:
            page.before_rolling(visit)
    except Refusal as refusal:
        return refusal
    return None


def _press(visit: Visit, page: Page, shown: View, objection: Refusal | None) -> Answer | Go:
    """Where to go once it is done. Otherwise the page, with what was sent and any refusal."""
    form = next((each for each in visit.forms if each.is_bound), None)
    try:
        if objection or form is None:
            raise objection or forms.stale()
        if visit.text("do") == forms.UPDATE:
            return Answer(shown, frame={"unsaved": ()})
        outcome = form.press(visit.text("do"), visit.text("stamp"))
    except Refusal as refusal:
        outcome = refusal_screen(refusal)
    if isinstance(outcome, str):
        outcome = reply(Text(outcome, "good"))
    done = Go(visit.request.get_full_path(), outcome) if isinstance(outcome, Screen) else outcome
    if done.screen and done.screen.refused:
        if form:
            form.was_asked = done.screen.code in forms.ASKING
        # A question goes beside the button that answers it.
        if form is None or not (form.fields or form.was_asked):
            return Answer(shown, 422, {"refusal": done.screen})
        form.refusal = done.screen
        return Answer(shown, 422, {"unsaved": ()})
    if not page.command:  # signing in or out, after which this visit's session is over
        return done
    with mentions.reading(menu.offered(visit), done.address):
        html = blocks.as_html(done.screen.blocks) if done.screen else ""
    repeats.remember(visit, done.address, html)
    return _onward(visit, done.address, html)


def _onward(visit: Visit, to: str, html: str) -> Go:
    draft = visit.request.path + visit.text("form")
    visit.request.session[_LAST_REPLY] = [visit.actor.id, html, draft, visit.text("stamp")]
    return Go(to)


def _way_in(visit: Visit, page: Page) -> Answer | Go:
    if page.name == "home" and not visit.signed_in and not visit.data:
        return Go(address("city"))
    wanted = "" if page.name == "home" else visit.request.get_full_path()
    onward = address("characters" if visit.signed_in else "sign_in", next=wanted)
    if visits.typed(visit.request):  # which a redirect would lose
        return Answer(_message("Sign in first", _SIGNED_OUT, sign_in=onward), 403)
    return Go(onward)


def _message(title: str, text: str, sign_in: str = "") -> View:
    return View("message.html", title, {"screen": reply(text), "sign_in": sign_in})


def _frame(visit: Visit, page: Page | None) -> dict[str, Any]:
    """`guard` goes inside every form that is posted."""
    reader, done, draft, *stamp = visit.request.session.pop(_LAST_REPLY, (None, "", ""))
    if reader != visit.actor.id:
        done, draft, stamp = "", "", []
    return {
        "me": visit.actor,
        "signed_in": visit.signed_in,
        "may_switch": len(visit.characters) > 1,
        "runner": visit.runner,
        "stop_acting": stop_acting(visit),
        "menu": menu.menu(visit, page.under if page else ""),
        "done": mark_safe(done),
        "saved_draft": draft,
        "saved_stamp": "".join(stamp),
        "sign_out": sign_out(visit),
        "guard": format_html(
            '<input type="hidden" name="csrfmiddlewaretoken" value="{}">'
            '<input type="hidden" name="drawn" value="{}">'
            '<input type="hidden" name="as" value="{}">',
            get_token(visit.request),
            secrets.token_hex(8),
            visit.actor.name,
        ),
    }
