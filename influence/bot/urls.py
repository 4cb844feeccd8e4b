"""The bot's site: the portal, whose buttons that roll dice first catch up with the game."""

from dataclasses import replace
from datetime import datetime
from functools import partial
from threading import Event

from django.http import HttpRequest, HttpResponse
from django.urls import include, path
from django.views.decorators.csrf import csrf_exempt
from django.views.generic import RedirectView

from influence.bot.running import Bot
from influence.bot.website import BOT
from influence.core import clock, config, threads
from influence.errors import Refusal
from influence.web import serving, visits
from influence.web.pages import Page

_MUST_CATCH_UP = [page for page in config.every_part(Page) if page.rolling]
_PATIENCE_SECONDS = 30
_OUT_OF_TOUCH = (
    "Nothing was done, because the bot cannot read the game's sheets and commands just now. Try "
    "again once its link to the game is up."
)


@csrf_exempt  # the portal makes the check
def _serve(request: HttpRequest, page: Page) -> HttpResponse:
    """The waiting is done here, on the request's own thread, while the bot talks to the game."""
    button, bot = request.POST.get("do", "").strip(), request.META[BOT]
    clicked = clock.now()
    is_ready = button in page.rolling and _catch_up(bot, request)
    check = partial(_in_its_turn, bot, clicked) if is_ready else _refuse
    return serving.serve(request, replace(page, before_rolling=check))


def _catch_up(bot: Bot, request: HttpRequest) -> bool:
    def begin() -> Event | None:
        return bot.catch_up(visits.of(request).actor)

    try:
        done = threads.in_the_game(begin)
    except threads.GameBusyError:
        return False
    return done is not None and done.wait(_PATIENCE_SECONDS)


def _in_its_turn(bot: Bot, clicked: datetime, visit: visits.Visit) -> None:
    """The click takes its place after the last line that the bot has carried out."""
    heard = bot.heard_until(visit.actor.now)
    if heard < clicked:  # the link has just been lost
        raise Refusal(_OUT_OF_TOUCH)
    visit.actor = replace(visit.actor, now=heard)


def _refuse(visit: visits.Visit) -> None:
    raise Refusal(_OUT_OF_TOUCH)


urlpatterns = [
    # In place of the ready-made game's front page, which gives a telnet port.
    path("", RedirectView.as_view(url="/influence/"), name="index"),
    *(path(f"influence/{page.route}", _serve, {"page": page}) for page in _MUST_CATCH_UP),
    path("influence/", include("influence.web.urls")),
]
