"""Signing in and out, and choosing a character."""

from django.contrib import auth
from django.utils.http import url_has_allowed_host_and_scheme

from influence import config
from influence.characters import players
from influence.errors import Refusal
from influence.web import accounts, links, visits
from influence.web.pages import Go, View, address, page
from influence.web.visits import Visit


@page("sign-in/", None)
def sign_in(visit: Visit) -> View:
    return View("sign_in.html", "Sign in")


sign_in.beforehand = accounts.check_password


@sign_in.action("sign-in")
def with_password(visit: Visit) -> Go:
    visit.required("name", "the name")
    accounts.sign_in(visit.request)
    return _onward(visit)


@sign_in.action("sign-out")
def sign_out(visit: Visit) -> Go:
    auth.logout(visit.request)
    return Go(address("city"))


@page("link/<str:token>/", None)
def link(visit: Visit, token: str) -> View:
    """Only the button spends it, since chat clients open links to preview them."""
    return View("link.html", "Sign in with your link")


@link.action("use")
def with_link(visit: Visit, token: str) -> Go:
    granted = links.redeem(token, visit.actor.now)
    auth.logout(visit.request)
    visit.request.session[visits.PASS] = granted
    return _onward(visit)


@page("characters/", None)
def characters(visit: Visit) -> View | Go:
    if not visit.signed_in:
        return Go(address("sign_in"))
    return View("characters.html", "Who are you playing?", {"choices": visit.characters})


@characters.action("choose")
def choose(visit: Visit) -> Go:
    if visit.text("character") not in visit.characters:
        raise Refusal("That is not one of your characters. Choose one from the list.")
    visit.request.session[visits.CHOSEN] = visit.text("character")
    return _onward(visit)


def _onward(visit: Visit) -> Go:
    wanted = visit.asked("next")
    if wanted.startswith(address("home")) and url_has_allowed_host_and_scheme(wanted, None):
        return Go(wanted)
    actor = visits.of(visit.request).actor
    # One who also plays must choose to open the desk, since a look at it counts against them.
    if actor.is_storyteller and not players.also_plays(actor):
        return Go(address("desk" if config.has_windows() else "questions"))
    return Go(address("home"))
