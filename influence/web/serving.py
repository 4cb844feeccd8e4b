"""The one path from a request to its page. Services run on the game's thread; templates do not."""

from contextlib import nullcontext
from functools import partial
from http import HTTPStatus
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db.transaction import non_atomic_requests
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.template import Context, Engine
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt, csrf_protect, requires_csrf_token
from django.views.decorators.http import require_http_methods
from evennia.utils import logger

from influence.core import actor, threads
from influence.errors import Refusal
from influence.host.replies import APOLOGY
from influence.web import answering, mentions, visits
from influence.web.answering import Answer
from influence.web.pages import Go, Page

# Our own engine, since Evennia's context processors read its objects from the wrong thread.
_ENGINE = Engine(
    dirs=[str(each) for each in Path(__file__).parents[1].glob("**/web/templates")],
    builtins=["influence.web.tags"],
)
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'; object-src 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_BUSY = Refusal("The game is busy or restarting, so nothing was done. Try again in a moment.")


@csrf_exempt  # the check is made inside, so that a form which fails it keeps its words
@non_atomic_requests  # a host's ATOMIC_REQUESTS would hold a lock that the game's thread needs
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def serve(request: HttpRequest, page: Page | None, **parts: Any) -> HttpResponse:
    checked = csrf_protect(lambda request: HttpResponse())(request)
    trusted = checked.status_code == HTTPStatus.OK
    if not trusted and request.headers.get("Sec-Fetch-Site", "same-origin") != "same-origin":
        return checked
    return _serve(request, page, parts, trusted=trusted)


@requires_csrf_token
def _serve(
    request: HttpRequest, page: Page | None, parts: dict[str, Any], *, trusted: bool
) -> HttpResponse:
    answer = _answer(request, page, parts, trusted=trusted)
    if isinstance(answer, Go):
        return HttpResponseRedirect(answer.address, status=303, headers=_HEADERS)
    view = answer.view
    here = view.address or request.get_full_path()
    context = {
        "game": settings.SERVERNAME,
        "title": view.title,
        "here": here,
        "path": request.path,
        "unsaved": visits.typed(request),
    }
    filled = Context({**context, **answer.frame, **view.context}, use_l10n=False)
    reader = actor.answering(answer.frame["me"]) if "me" in answer.frame else nullcontext()
    with mentions.reading(answer.pages, here), reader:
        html = _ENGINE.get_template(view.template).render(filled)
    return HttpResponse(html, status=answer.status, headers=_HEADERS)


def _answer(
    request: HttpRequest, page: Page | None, parts: dict[str, Any], *, trusted: bool
) -> Answer | Go:
    try:
        if page and page.beforehand and trusted and request.method == "POST":
            page.beforehand(request)
        return threads.in_the_game(partial(answering.answer, request, page, parts, trusted=trusted))
    except threads.GameBusyError:
        return answering.trouble(_BUSY, 503)
    except Refusal as refusal:  # faulty house rules or settings
        return answering.trouble(refusal, 503)
    except Exception:
        logger.log_trace(f"Influence: the web page {page.name if page else ''} failed.")
        return answering.trouble(APOLOGY, 500)
