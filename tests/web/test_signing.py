"""Evennia's logins, its roles and locks, and the link for those who have no login."""

import re

import pytest
from django.urls import reverse

from influence.characters import services as characters
from influence.characters.models import Character
from influence.core import threads
from influence.core.actor import Role
from influence.web import links
from influence.web.models import WebLink
from tests.host.conftest import create_character  # noqa: F401
from tests.web.portal import ROOT, Visitor, text_of

PASSWORD = "a long password"


@pytest.fixture
def account(game, create_character):  # noqa: F811
    from django.core.cache import caches
    from evennia.utils.create import create_account

    Character.objects.all().delete()  # the fixture's people hold the ids of objects to come
    caches["throttle"].clear()

    def create(name, *played, permissions=("Player",)):
        made = create_account(name, None, PASSWORD, permissions=permissions)
        for each in played:
            made.characters.add(create_character(each, locks=f"puppet:pid({made.pk})"))
        return made

    return create


def signed_in(name, playing="", address="sign-in/"):
    visitor = Visitor()
    visitor.arrival = visitor.post(address, "sign-in", name=name, password=PASSWORD)
    visitor.name = playing
    return visitor


def test_a_login_reaches_its_character_and_signs_out(account):
    account("ann", "Ann")
    ann = signed_in("ANN")
    assert "Ann's influence" in text_of(ann.arrival, 200)
    ann.does("sign-in/", "sign-out")
    assert ann.get("notes/").status_code == 303


def test_only_an_address_of_the_portal_is_followed_after_signing_in(account):
    account("ann", "Ann")
    for wanted, reached in ((f"{ROOT}notes/", f"{ROOT}notes/"), ("//example.com/", ROOT)):
        arrival = signed_in("ann", address=f"sign-in/?next={wanted}").arrival
        assert arrival.redirect_chain[-1][0] == reached


def test_wrong_passwords_are_throttled_as_over_telnet(account, settings):
    account("ann", "Ann")
    visitor = Visitor(REMOTE_ADDR="192.0.2.7")
    for _ in range(settings.LOGIN_THROTTLE_LIMIT):
        assert "incorrect" in visitor.cannot("sign-in/", "sign-in", name="ann", password="guess")
    assert "Too many" in visitor.cannot("sign-in/", "sign-in", name="ann", password=PASSWORD)


def test_the_game_does_not_wait_while_a_password_is_hashed(account, monkeypatch):
    login, steps, visitor = account("ann", "Ann"), [], Visitor()
    form = visitor.form("sign-in/", "sign-in")

    def noted(step, work):
        return lambda *given: steps.append(step) or work(*given)

    monkeypatch.setattr(type(login), "check_password", noted("hash", type(login).check_password))
    monkeypatch.setattr(threads, "in_the_game", noted("game", threads.in_the_game))
    sent = visitor.send(form, "sign-in", follow=False, name="ann", password=PASSWORD)
    assert (sent["Location"], steps) == (ROOT, ["hash", "game"])


def test_a_ban_ends_a_session(account):
    from evennia.server.models import ServerConfig

    account("ann", "Ann")
    ann = signed_in("ann")
    ServerConfig.objects.conf("server_bans", [("ann", "", None, "today", "")])
    assert ann.get("notes/").status_code == 303


def test_an_account_with_several_characters_picks_one(account):
    own = account("ann", "Ann", "Annika").characters.all()
    anothers = account("bob", "Bob").characters.all()[0]
    visitor = signed_in("ann")
    assert "Who are you playing? Ann Annika" in text_of(visitor.arrival, 200)
    visitor.cannot("characters/", "choose", about=str(anothers.pk))
    visitor.does("characters/", "choose", about=str(own[0].pk))
    left_open = visitor.form("notes/", "add")
    assert "Annika's influence" in visitor.does("characters/", "choose", about=str(own[1].pk))

    refused = text_of(visitor.send(left_open, "add", title="Plan", text="Ann's secret."), 422)
    assert "you are now Annika" in refused and "Ann's secret." in refused
    assert "no notes" in visitor.sees("notes/")
    own[1].locks.add("puppet:false()")
    assert "Ann's influence" in visitor.sees("")


def test_an_account_with_no_character_is_told_so(account):
    account("ann")
    assert "no character yet" in text_of(signed_in("ann").arrival, 200)


def test_roles_come_from_the_account_and_honour_quell(account):
    sam = account("sam", "Sam", permissions=["Storyteller"])
    builder = account("bea", "Bea", permissions=["Builder"])
    builder.characters.all()[0].permissions.add("Admin")
    assert signed_in("bea").get("desk/approvals/").status_code == 404
    visitor = signed_in("sam")
    assert visitor.get("desk/approvals/").status_code == 200
    assert sam.characters.all()[0].account is None
    sam.attributes.add("_quell", True)
    assert visitor.get("desk/approvals/").status_code == 404


def test_the_game_s_locks_apply(account, settings):
    settings.INFLUENCE_LOCKS = {"notes": "perm(Approved)"}
    login = account("ann", "Ann")
    ann = signed_in("ann", "Ann")
    for address in ("notes/", "assets/new/spy/"):
        assert "is not open to you" in text_of(ann.get(address), 403)
    assert ann.post("notes/", "add", title="Plan", text="Wait.").status_code == 403
    assert b"notes/" not in ann.get("").content
    login.permissions.add("Approved")
    assert "no notes" in ann.sees("notes/")


def link_for(person):
    Character.objects.filter(pk=person.character.pk).update(object_id=-person.character.pk)
    return re.search(rf"{ROOT}(link/\w+/)", person.does("+influence/web"))[1]


def test_one_who_has_a_login_is_given_only_the_address(game, settings):
    settings.INFLUENCE_WEB_ADDRESS = "https://city.example/"
    assert game["Ann"].does("+influence/web").endswith("https://city.example/influence/")
    settings.INFLUENCE_WEB = False
    assert "turned off" in game["Ann"].cannot("+influence/web")


def test_a_link_works_once_and_only_by_its_button(game):
    link, first = link_for(game["Ann"]), Visitor()
    assert link.split("/")[1] not in str(list(WebLink.objects.values()))
    assert "works once" in first.sees(link)
    assert first.get("notes/").status_code == 303
    assert "Ann's influence" in first.does(link, "use")
    assert "has been used" in Visitor().cannot(link, "use")


def test_a_link_ends_with_age_or_with_the_next_and_its_session_ends_too(game):
    earlier, link = link_for(game["Ann"]), link_for(game["Ann"])
    Visitor().cannot(earlier, "use")
    game.wait(minutes=10)
    Visitor().cannot(link, "use")
    ann = Visitor()
    ann.does(link_for(game["Ann"]), "use")
    game.wait(hours=12)
    assert ann.get("notes/").status_code == 303


def test_a_link_s_role_goes_when_the_game_takes_it_away(game):
    sam = Visitor()
    sam.does(link_for(game.storyteller), "use")
    assert sam.get("desk/approvals/").status_code == 200
    characters.remember_role(game.storyteller.character.pk, Role.PLAYER, None)
    assert sam.get("desk/approvals/").status_code == 404


def test_a_link_and_its_session_end_when_the_game_shuts_their_owner_out(game):
    ann = Visitor()
    ann.does(link_for(game["Ann"]), "use")
    unused = link_for(game["Ann"])
    assert "no notes" in ann.sees("notes/")
    links.revoke(game["Ann"].character.pk)
    assert ann.get("notes/").status_code == 303
    Visitor().cannot(unused, "use")


def test_the_game_keeps_its_own_pages(db, client):
    assert reverse("index") == "/"
    assert ROOT in client.get("/").content.decode()
    assert client.get("/nothing/").status_code == 404
    assert client.get("/influence")["Location"] == ROOT


def test_an_npc_is_given_no_link(game):
    game.staff.does("+npc/add Prince")
    game.staff.cannot("+npc Prince=+influence/web")
    assert not WebLink.objects.exists()
