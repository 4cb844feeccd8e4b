"""The one path from a request to its page. Services run on the game's thread; templates do not."""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.middleware.csrf import get_token
from django.template import Context, Engine
from django.utils.html import format_html
from django.utils.safestring import mark_safe
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_protect
from django.views.decorators.http import require_http_methods
from evennia.utils import logger

from influence.errors import Refusal
from influence.host.replies import APOLOGY
from influence.text.screens import Screen, refusal_screen, reply
from influence.web import blocks, threads, visits
from influence.web.menu import menu
from influence.web.pages import Go, Page, View, address
from influence.web.visits import Visit

# Our own engine, since Evennia's context processors read its objects from the wrong thread.
_ENGINE = Engine(dirs=[str(Path(__file__).parent / "templates")], builtins=["influence.web.tags"])
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'; object-src 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_LAST_REPLY = "influence_reply"
_MISSING = View("message.html", "Nothing here", {"screen": reply("There is no such page.")})
_BUSY = Refusal("The game is busy or restarting, so nothing was done. Try again in a moment.")


@dataclass(frozen=True)
class _Answer:
    view: View
    status: int = 200
    refusal: Screen | None = None


@never_cache
@csrf_protect
@require_http_methods(["GET", "HEAD", "POST"])
def serve(request: HttpRequest, page: Page | None, **parts: Any) -> HttpResponse:
    try:
        answer, frame = threads.in_the_game(partial(_visit, request, page, parts))
    except threads.GameBusyError:
        answer, frame = _trouble(_BUSY, 503), {}
    except Refusal as refusal:  # faulty house rules or settings
        answer, frame = _trouble(refusal, 503), {}
    except Exception:
        logger.log_trace(f"Influence: the web page {page.name if page else ''} failed.")
        answer, frame = _trouble(APOLOGY, 500), {}
    if isinstance(answer, Go):
        return HttpResponseRedirect(answer.address, status=303, headers=_HEADERS)
    view = answer.view
    context = {"game": settings.SERVERNAME, "title": view.title, "refusal": answer.refusal}
    filled = Context({**context, **frame, **view.context}, use_l10n=False)
    html = _ENGINE.get_template(view.template).render(filled)
    return HttpResponse(html, status=answer.status, headers=_HEADERS)


def _visit(
    request: HttpRequest, page: Page | None, parts: dict[str, Any]
) -> tuple[_Answer | Go, dict[str, Any]]:
    visit = visits.of(request)
    try:
        answer = _answer(visit, page, parts)
    except Http404:
        answer, page = _Answer(_MISSING, 404), None
    if not isinstance(answer, Go):
        return answer, _frame(visit, page)
    if answer.screen:
        done = blocks.as_html(answer.screen.blocks)
        request.session[_LAST_REPLY] = [visit.actor.id, done, visit.text("draft")]
    return answer, {}


def _answer(visit: Visit, page: Page | None, parts: dict[str, Any]) -> _Answer | Go:
    numbers = [part for part in parts.values() if isinstance(part, int)]
    in_range = all(1 <= number <= visits.LARGEST_NUMBER for number in numbers)
    if page is None or not page.exists() or not in_range:
        raise Http404
    if page.command and not visit.actor.id:
        return Go(_way_in(visit, page))
    if page.role > visit.actor.role:
        raise Http404
    if page.command and page.command in visit.locked:
        return _trouble(visit.locked[page.command], 403)
    outcome = _act(visit, page, parts) if visit.request.method == "POST" else None
    if isinstance(outcome, Go):
        return outcome
    try:
        shown = page.show(visit, **parts)
    except Refusal as refusal:  # no window yet, say
        shown = View("message.html", "Not yet", {"screen": reply(refusal.message)})
    return shown if isinstance(shown, Go) else _Answer(shown, 422 if outcome else 200, outcome)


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


def _way_in(visit: Visit, page: Page) -> str:
    if page.name == "home" and not visit.signed_in:
        return address("city")
    wanted = "" if page.name == "home" else visit.request.get_full_path()
    return address("characters" if visit.signed_in else "sign_in", next=wanted)


def _frame(visit: Visit, page: Page | None) -> dict[str, Any]:
    """What every template is given. `guard` goes inside every form that is posted."""
    reader, done, draft = visit.request.session.pop(_LAST_REPLY, (None, "", ""))
    return {
        "me": visit.actor,
        "signed_in": visit.signed_in,
        "may_switch": len(visit.characters) > 1,
        "menu": menu(visit, page.under if page else ""),
        "sent": visit.sent if page else {},
        "done": mark_safe(done) if reader == visit.actor.id else "",
        "saved_draft": draft,
        "guard": format_html(
            '<input type="hidden" name="csrfmiddlewaretoken" value="{}">'
            '<input type="hidden" name="as" value="{}">',
            get_token(visit.request),
            visit.actor.name,
        ),
    }


def _trouble(refusal: Refusal, status: int) -> _Answer:
    told = replace(refusal_screen(refusal), refused=False)
    return _Answer(View("message.html", "That cannot be shown", {"screen": told}), status)
