"""Every address and every button, for everyone who might try it."""

import pytest

from influence.actor import Role
from influence.web import urls
from influence.web.pages import PAGES
from tests.cycles.test_resolving import everything
from tests.sample import undone
from tests.web.portal import ADDRESSES, EVERY_ADDRESS, ROOT, Visitor, sample, text_of, whole

PUBLIC = {"city", "rules", "sign_in", "link", "characters"}
STORYTELLERS_ONLY = {"desk", "questions", "approvals", "graph", "timeline", "preview", "calendar"}
STAFF_BUTTONS = "open deadline close hold release publish resolve resolve-now"
PRIVATE = [name for name in ADDRESSES if name not in PUBLIC]
# Enough for any button to act on, if it were let.
FIELDS = {
    "text": "Words.",
    "order": "Mack/1@2",
    "note": "Mack/4",
    "cycle": "2",
    "reader": "Mack",
    "difficulty": "7",
    "day": "2027-12-01",
    "names": "Gina",
}


def buttons(names):
    return [(ADDRESSES[name][0], action) for name in names for action in PAGES[name].actions]


def test_the_table_holds_every_address():
    assert {each.name for each in urls.urlpatterns} == {*ADDRESSES, "file", None}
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
    stranger, before = Visitor(), everything()
    for name in PRIVATE:
        for address in ADDRESSES[name]:
            onward = "city/" if name == "home" else "sign-in/?next="
            assert stranger.get(address)["Location"].startswith(ROOT + onward)
    for address, action in buttons(PRIVATE):
        sent = stranger.post(address, action, follow=False, **FIELDS)
        assert sent.status_code == 303 or "Sign in first" in text_of(sent, 403)
    assert "Is it due?" in stranger.sees("city/")
    assert everything() == before


def test_the_desk_is_a_missing_page_to_a_player(city):
    mack, before = Visitor(city["Mack"]), everything()
    missing = whole(mack.get("no/such/page/"))
    assert missing[0] == 404
    for name in STORYTELLERS_ONLY:
        for address in ADDRESSES[name]:
            assert whole(mack.get(address)) == missing, address
    missing = whole(mack.post("no/such/page/", "save", **FIELDS))
    for address, action in buttons(STORYTELLERS_ONLY):
        assert whole(mack.post(address, action, **FIELDS)) == missing, (address, action)
    assert everything() == before


def test_the_services_refuse_a_player_even_if_the_page_did_not(city, monkeypatch):
    mack, before = Visitor(city["Mack"]), everything()
    for name in STORYTELLERS_ONLY:
        monkeypatch.setattr(PAGES[name], "role", Role.PLAYER)
        for address in ADDRESSES[name]:
            response = mack.get(address)
            assert response.status_code == 404 or b"Only storytellers" in response.content, address
    for address, action in buttons(STORYTELLERS_ONLY):
        assert mack.post(address, action, **FIELDS).status_code in (404, 422), (address, action)
    assert everything() == before


def test_only_staff_move_the_calendar(city):
    assert set(PAGES["calendar"].actions) == {*STAFF_BUTTONS.split(), "news"}
    storyteller = Visitor(city.storyteller)
    assert "Put it on hold" not in storyteller.sees("desk/calendar/")
    for action in STAFF_BUTTONS.split():
        assert "Only staff" in storyteller.cannot("desk/calendar/", action, **FIELDS)


def test_another_s_secret_and_a_missing_page_answer_alike(city):
    gina, before = Visitor(city["Gina"]), everything()
    missing = whole(gina.get("no/such/page/"))
    macks = ["orders/1/", "notes/4/", "requests/1/", "assets/?name=Jace", "assets/?name=Mack/Jace"]
    macks += ["notes/?shown=Mack/Haven", "reports/?cycle=2", "act/?verb=backing rarity (staff)"]
    no_one_s = ["orders/9/", "notes/99/", "requests/99/", "assets/?name=Zed", "reports/?cycle=9"]
    no_one_s += ["notes/0/", f"requests/{10**30}/", f"reports/?cycle={10**30}", "assets/new/cat/"]
    for address in (*macks, *no_one_s):
        assert whole(gina.get(address)) == missing, address
    missing = whole(gina.post("no/such/page/", "save", **FIELDS))
    for address, action in buttons(["order", "note", "request"]):
        assert whole(gina.post(address, action, **FIELDS)) == missing, (address, action)
    assert everything() == before


def test_no_button_works_without_its_csrf_token_or_by_a_get(city):
    staff, mack = Visitor(city.staff, enforce_csrf_checks=True), Visitor(city["Mack"])
    before = everything()
    for address, action in buttons(ADDRESSES):
        assert staff.post(address, action, **FIELDS).status_code == 403, (address, action)
    for address, action in buttons(set(ADDRESSES) - {"request"}):  # reading one marks it read
        mack.get(address, data={"do": action, "as": "Mack", "number": "1", **FIELDS})
    assert everything() == before
    assert "2 dice" in mack.sees("")


def test_every_form_that_is_posted_carries_the_token(city):
    posted = 0
    for visitor in (Visitor(city["Mack"]), Visitor(city.staff)):
        for address in EVERY_ADDRESS:
            for form in visitor.get(address).content.decode().split("<form")[1:]:
                if 'method="post"' in form.partition(">")[0]:
                    assert "csrfmiddlewaretoken" in form.partition("</form>")[0], address
                    posted += 1
    assert posted > 100


@pytest.mark.parametrize("junk", ["", "\x00<b>=/@%r,:", "9" * 40, "\u00b2", "x" * 70_000])
def test_no_junk_in_any_field_is_an_error(city, junk):
    names = [*FIELDS, "number", "choice", "asset", "action", "target", "at", "influence", "title"]
    names += ["category", "bucket", "entry", "to", "dice", "area", "tag", "details", "character"]
    queries = ["page", "cycle", "order", "note", "about", "reader", "name", "search", "tag", "verb"]
    for name in ADDRESSES:
        visitor = Visitor(city.staff if name in STORYTELLERS_ONLY else city["Mack"])
        address = ADDRESSES[name][0]
        for query in queries[:: 1 if len(junk) < 50 else 3]:
            assert visitor.get(address, data={query: junk}).status_code < 500, (address, query)
        for action in PAGES[name].actions:
            with undone():
                response = visitor.post(address, action, **dict.fromkeys(names, junk))
            assert response.status_code < 500, (address, action)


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
