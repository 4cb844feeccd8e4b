"""Signing in and out, and choosing a character."""

from functools import partial

from django import forms
from django.contrib import auth
from django.utils.http import url_has_allowed_host_and_scheme

from influence.characters import players
from influence.text.marks import mention
from influence.web import accounts, links, visits
from influence.web.forms import Form
from influence.web.menu import menu
from influence.web.pages import DESK, Go, View, address, page
from influence.web.visits import Visit


@page("sign-in/", None)
def sign_in(visit: Visit) -> View:
    def enter(name: str, password: str) -> Go:
        accounts.sign_in(visit.request)
        return _onward(visit)

    name = forms.TextInput({"autocomplete": "username", "autocapitalize": "none"})
    password = forms.PasswordInput({"autocomplete": "current-password"})
    fields = {
        "name": forms.CharField(label="Account name", widget=name),
        "password": forms.CharField(label="Password", widget=password),
    }
    form = Form(visit, "sign-in", "Sign in", enter, fields, showing=None, style="primary")
    sign_out(visit)
    return View("sign_in.html", "Sign in", {"form": form, "ask": mention("+influence/web")})


sign_in.beforehand = accounts.check_password


def sign_out(visit: Visit) -> Form:
    """Every page draws this, and sends it to the page for signing in."""

    def leave() -> Go:
        auth.logout(visit.request)
        return Go(address("city"))

    return Form(visit, "sign-out", "Sign out", leave, showing=None, style="link")


def stop_acting(visit: Visit) -> Form:
    """Every page draws this for one who acts as an NPC, and sends it to the page of characters."""

    def stop() -> Go:
        visit.request.session.pop(visits.NPC, None)
        return Go(address("people" if visit.actor.is_storyteller else "home"))

    return Form(visit, "stop", "Be yourself again", stop, showing=None)


@page("link/<str:token>/", None)
def link(visit: Visit, token: str) -> View:
    """Only the button spends it, since chat clients open links to preview them."""

    def use() -> Go:
        granted = links.redeem(token, visit.actor.now)
        auth.logout(visit.request)
        visit.request.session[visits.PASS] = granted
        return _onward(visit)

    form = Form(visit, "use", "Continue", use, showing=None, style="primary")
    return View("link.html", "Sign in with your link", {"form": form})


@page("characters/", None)
def characters(visit: Visit) -> View | Go:
    def choose(character: str) -> Go:
        visit.request.session[visits.CHOSEN] = character
        visit.request.session.pop(visits.NPC, None)
        return _onward(visit)

    if not visit.signed_in:
        return Go(address("sign_in"))
    stop_acting(visit)
    choices = [
        Form(
            visit, "choose", name, partial(choose, pk), about=pk, showing=None, style="card person"
        )
        for pk, name in visit.characters.items()
    ]
    return View("characters.html", "Who are you playing?", {"choices": choices})


def _onward(visit: Visit) -> Go:
    wanted = visit.asked("next")
    if wanted.startswith(address("home")) and url_has_allowed_host_and_scheme(wanted, None):
        return Go(wanted)
    signed_in = visits.of(visit.request)
    actor = signed_in.actor
    # One who also plays must choose to open the desk, since a look at it counts against them.
    if actor.is_storyteller and not players.also_plays(actor):
        return Go(menu(signed_in, "")[DESK][0].address)
    return Go(address("home"))
