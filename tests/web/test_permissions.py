"""Every address and every button, for everyone who might try it."""

from dataclasses import replace
from itertools import product
from urllib.parse import parse_qsl

from influence.core.actor import Role
from influence.web import urls
from tests.cycles.test_resolving import everything
from tests.sample import undone
from tests.web import walking
from tests.web.portal import ADDRESSES, PAGES, ROOT, Visitor, sample, text_of, whole

PUBLIC = {"city", "rules", "sign_in", "link", "characters", "stop_mail"}
STORYTELLERS_ONLY = {name for name, each in ADDRESSES.items() if each[0].startswith("desk/")}
PRIVATE = [name for name in ADDRESSES if name not in PUBLIC]


def buttons(person, *starts):
    """Each button that this person is offered at such addresses, filled in."""
    return list(walking.buttons(walking.pages(Visitor(person), starts or [""])))


def tried(visitor, form, button, filled, **options):
    return visitor.send(form, button, **filled, **{"as": visitor.name}, **options)


def assert_missing(visitor, form, button, filled):
    nowhere = replace(form, address=f"{ROOT}no/such/page/")
    missing = whole(tried(visitor, nowhere, button, filled))
    assert whole(tried(visitor, form, button, filled)) == missing, (form.address, button)


def test_the_table_holds_every_address():
    assert {each.name for each in urls.urlpatterns} == {*ADDRESSES, "feed", "file", None}
    assert {name for name, page in PAGES.items() if page.command is None} == PUBLIC
    assert {name for name, page in PAGES.items() if page.role} == STORYTELLERS_ONLY


def test_each_page_opens_for_those_whom_it_is_for_and_is_never_cached(city):
    mack, storyteller = Visitor(city["Mack"]), Visitor(city.storyteller)
    for name, addresses in ADDRESSES.items():
        for address in addresses:
            response = (storyteller if name in STORYTELLERS_ONLY else mack).get(address)
            assert "Not yet" not in text_of(response, 200), address
            assert {"no-store", "private"} <= set(response["Cache-Control"].split(", "))
            assert "default-src 'self'" in response["Content-Security-Policy"]


def test_a_stranger_gets_only_the_public_pages(city):
    theirs = [*buttons(city["Mack"]), *buttons(city.staff, "desk/")]
    stranger, before = Visitor(), everything()
    for name in PRIVATE:
        for address in ADDRESSES[name]:
            onward = "city/" if name == "home" else "sign-in/?next="
            assert stranger.get(address)["Location"].startswith(ROOT + onward)
    for each in theirs:
        sent = tried(stranger, *each, follow=False)
        assert sent.status_code == 303 or "Sign in first" in text_of(sent, 403)
    assert "Is it due?" in stranger.sees("city/")
    assert everything() == before


def test_the_desk_is_a_missing_page_to_a_player(city):
    theirs = buttons(city.staff, "desk/")
    mack, before = Visitor(city["Mack"]), everything()
    missing = whole(mack.get("no/such/page/"))
    assert missing[0] == 404
    for name in STORYTELLERS_ONLY:
        for address in ADDRESSES[name]:
            assert whole(mack.get(address)) == missing, address
    for each in theirs:
        assert_missing(mack, *each)
    assert everything() == before


def test_the_services_refuse_a_player_even_if_the_page_did_not(city, monkeypatch):
    theirs = buttons(city.staff, "desk/")
    mack, before = Visitor(city["Mack"]), everything()
    for name in STORYTELLERS_ONLY:
        monkeypatch.setattr(PAGES[name], "role", Role.PLAYER)
        for address in ADDRESSES[name]:
            response = mack.get(address)
            assert response.status_code == 404 or b"Only storytellers" in response.content, address
    for each in theirs:
        assert tried(mack, *each).status_code in (404, 422), each
    assert everything() == before


def test_only_staff_move_the_calendar(city):
    theirs, storyteller = buttons(city.staff, "desk/calendar/"), Visitor(city.storyteller)
    before = everything()
    assert {"resolve", "close", "hold", "deadline"} <= {button for _, button, _ in theirs}
    for each in theirs:
        assert storyteller.form("desk/calendar/", each[1]) is None
        assert tried(storyteller, *each).status_code == 422
    assert everything() == before


def test_another_s_secret_and_a_missing_page_answer_alike(city):
    theirs = buttons(city["Mack"], "orders/1/", "notes/4/", "requests/1/")
    gina, before = Visitor(city["Gina"]), everything()
    missing = whole(gina.get("no/such/page/"))
    macks = ["orders/1/", "notes/4/", "requests/1/", "assets/?name=Jace", "assets/?name=Mack/Jace"]
    macks += ["notes/?shown=Mack/Haven", "reports/?cycle=2", "act/?verb=backing rarity (staff)"]
    no_one_s = ["orders/9/", "notes/99/", "requests/99/", "assets/?name=Zed", "reports/?cycle=9"]
    no_one_s += ["notes/0/", f"requests/{10**30}/", f"reports/?cycle={10**30}", "assets/new/cat/"]
    for address in (*macks, *no_one_s):
        assert whole(gina.get(address)) == missing, address
    assert theirs
    for each in theirs:
        assert_missing(gina, *each)
    assert everything() == before


def test_no_button_works_without_its_csrf_token_or_by_a_get(city):
    for person in (city["Mack"], city.staff):
        theirs, visitor = buttons(person), Visitor(person, enforce_csrf_checks=True)
        before = everything()
        for form, button, filled in theirs:
            assert tried(visitor, form, button, filled).status_code == 403, (form.address, button)
            visitor.client.get(form.address, form.pressed(button, **filled))
        assert everything() == before


def test_no_junk_in_any_field_is_an_error(city):
    junks = ["", "\x00<b>=/@%r,:", "9" * 40, "\u00b2", "x" * 70_000]
    for person in (city["Mack"], city.staff):
        visitor = Visitor(person)
        found = walking.pages(visitor)
        for address, junk in product(found, junks[1:4]):
            path, _, query = address.partition("?")
            for name in dict(parse_qsl(query)) or ("page",) * (junk == junks[2]):
                assert visitor.client.get(path, {name: junk}).status_code < 500, (address, name)
        for (form, button, filled), junk in product(walking.buttons(found), junks):
            typed = {name: junk for name, box in form.boxes.items() if not box["options"]}
            if typed:
                with undone():
                    sent = visitor.send(form, button, follow=False, **filled | typed)
                assert sent.status_code < 500, form.address


def test_users_html_shows_as_text(game):
    html = "<img src=x onerror='alert(1)'>\"</textarea>".replace("=", "&#61;")
    city = sample(game, html)
    city["Mack"].does("+influence/hire <i>Lefty=spy 1")
    city.staff.does("+domain/add <i>Yard")
    city["Mack"].does("+influence/add <i>Lefty=scout <i>Yard")
    city.staff.does("+assets/state Mack/<i>Lefty=disabled until 23 March")
    shown = set()
    for visitor in (Visitor(city["Mack"]), Visitor(city.staff), Visitor(city.join("<i>Eve"))):
        for name, addresses in ADDRESSES.items():
            for address in addresses:
                page = visitor.get(address).content.decode()
                assert "<img src&" not in page and "<i>" not in page, address
                shown |= {name} if "&lt;img src" in page or "&lt;i&gt;Y" in page else set()
    assert shown >= {"home", "order", "report", "note", "request", "city", "desk", "graph"}
    assert (
        "<img src&" not in Visitor(city["Mack"]).post("notes/", "add", text=html).content.decode()
    )


def test_a_feature_that_is_off_has_no_pages(city, settings):
    settings.INFLUENCE_FEATURES_OFF = ["requests"]
    mack = Visitor(city["Mack"])
    assert whole(mack.get("requests/1/")) == whole(mack.get("no/such/page/"))
    assert b"requests/" not in mack.get("").content
