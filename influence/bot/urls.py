"""The bot's site: the portal, whose buttons that roll dice first catch up with the game."""

from dataclasses import replace
from datetime import datetime
from functools import partial
from threading import Event

from django.http import HttpRequest, HttpResponse
from django.urls import include, path
from django.views.generic import RedirectView

from influence import clock, threads
from influence.bot.running import Bot
from influence.bot.website import BOT
from influence.errors import Refusal
from influence.text.screens import Screen
from influence.web import serving, visits
from influence.web.pages import Action, Go, Page
from influence.web.views import assets, calendar, orders, verbs

# What cannot be undone, and needs the sheets as they are now or every line typed so far.
_MUST_CATCH_UP = {
    calendar.calendar: ("close", "resolve", "resolve-now"),
    assets.sheet: ("broker",),
    orders.form: ("confirm",),
    verbs.act: ("give",),
}
_PATIENCE_SECONDS = 30
_OUT_OF_TOUCH = (
    "Nothing was done, because the bot cannot read the game's sheets and commands just now. Try "
    "again once its link to the game is up."
)


def _serve(request: HttpRequest, page: Page) -> HttpResponse:
    """The waiting is done here, on the request's own thread, while the bot talks to the game."""
    button, bot = request.POST.get("do", "").strip(), request.META[BOT]
    guarded = dict.fromkeys(_MUST_CATCH_UP[page], _refuse)
    clicked = clock.now()
    if button in guarded and _catch_up(bot, request):
        guarded[button] = partial(_in_its_turn, page.actions[button], bot, clicked)
    return serving.serve(request, replace(page, actions=page.actions | guarded))


def _catch_up(bot: Bot, request: HttpRequest) -> bool:
    def begin() -> Event | None:
        return bot.catch_up(visits.of(request).actor)

    try:
        done = threads.in_the_game(begin)
    except threads.GameBusyError:
        return False
    return done is not None and done.wait(_PATIENCE_SECONDS)


def _in_its_turn(
    action: Action, bot: Bot, clicked: datetime, visit: visits.Visit
) -> Screen | Go | None:
    """The click takes its place after the last line that the bot has carried out."""
    heard = bot.heard_until(visit.actor.now)
    if heard < clicked:  # the link has just been lost
        raise Refusal(_OUT_OF_TOUCH)
    visit.actor = replace(visit.actor, now=heard)
    return action(visit)


def _refuse(visit: visits.Visit) -> Screen | Go | None:
    raise Refusal(_OUT_OF_TOUCH)


urlpatterns = [
    # In place of the ready-made game's front page, which gives a telnet port.
    path("", RedirectView.as_view(url="/influence/"), name="index"),
    *(path(f"influence/{page.route}", _serve, {"page": page}) for page in _MUST_CATCH_UP),
    path("influence/", include("influence.web.urls")),
]
