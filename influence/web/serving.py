"""The one path from a request to its page. Services run on the game's thread; templates do not."""

from functools import partial
from pathlib import Path
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.template import Context, Engine
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_protect
from django.views.decorators.http import require_http_methods
from evennia.utils import logger

from influence import threads
from influence.errors import Refusal
from influence.host.replies import APOLOGY
from influence.text.escapes import printable
from influence.web import answering
from influence.web.answering import Answer
from influence.web.pages import Go, Page

# Our own engine, since Evennia's context processors read its objects from the wrong thread.
_ENGINE = Engine(dirs=[str(Path(__file__).parent / "templates")], builtins=["influence.web.tags"])
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'; object-src 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_BUSY = Refusal("The game is busy or restarting, so nothing was done. Try again in a moment.")


@never_cache
@csrf_protect
@require_http_methods(["GET", "HEAD", "POST"])
def serve(request: HttpRequest, page: Page | None, **parts: Any) -> HttpResponse:
    answer = _answer(request, page, parts)
    if isinstance(answer, Go):
        return HttpResponseRedirect(answer.address, status=303, headers=_HEADERS)
    view = answer.view
    context = {
        "game": settings.SERVERNAME,
        "title": view.title,
        "refusal": answer.refusal,
        "unsaved": printable(request.POST.get("text", "")),  # for a page with no form to hold it
    }
    filled = Context({**context, **answer.frame, **view.context}, use_l10n=False)
    html = _ENGINE.get_template(view.template).render(filled)
    return HttpResponse(html, status=answer.status, headers=_HEADERS)


def _answer(request: HttpRequest, page: Page | None, parts: dict[str, Any]) -> Answer | Go:
    try:
        if page and page.beforehand and request.method == "POST":
            page.beforehand(request)
        return threads.in_the_game(partial(answering.answer, request, page, parts))
    except threads.GameBusyError:
        return answering.trouble(_BUSY, 503)
    except Refusal as refusal:  # faulty house rules or settings
        return answering.trouble(refusal, 503)
    except Exception:
        logger.log_trace(f"Influence: the web page {page.name if page else ''} failed.")
        return answering.trouble(APOLOGY, 500)
