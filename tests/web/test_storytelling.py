"""A storyteller's pages, with no JavaScript."""

import re
from html import unescape

import yaml
from django.db import connection
from django.test.utils import CaptureQueriesContext

from influence.cycles.models import Peek
from tests.cities import city
from tests.sample import undone
from tests.web.portal import ADDRESSES, Visitor, with_backing

CALENDAR = "desk/calendar/"


def test_a_cycle_is_resolved_ruled_answered_previewed_and_published(game, staff):
    early = staff.cannot(CALENDAR, "resolve", cycle="1")
    assert "Gina" in early and "End the window now" in early
    assert "2 still need a storyteller" in staff.does(CALENDAR, "resolve-now", cycle="1")
    assert "Jace gathers" in staff.does("desk/", "next").partition("Mack/1 Success")[2]

    here, first = "desk/?order=Mack/1@1", {"order": "Mack/1@1"}
    assert "Mack/2 Success" in staff.does(here, "answer", text="A man in grey.", **first)
    ruled = staff.does(here, "rule", modifier="+1", **first)
    assert "goes from success, grade 6 to success, grade 7" in ruled and "held back" in ruled
    assert "held back" not in staff.does(here, "keep", **first)
    assert "voided it: Too late" in staff.does(here, "void", reason="Too late", **first)
    staff.does(here, "clear", **first)
    staff.does(here, "keep", **first)
    staff.does("desk/preview/?reader=Mack", "tell", reader="Mack", cycle="1", text="A knock.")
    assert re.search("A man in grey.*A knock", staff.sees("desk/preview/?reader=Mack"))
    staff.does(CALENDAR, "news", cycle="1", text="@2=A fire.")
    assert "A fire." not in Visitor().sees("city/")

    assert "Cycle 1 is published" in staff.does(CALENDAR, "publish", cycle="1")
    assert "A man in grey." in game["Mack"].does("+influence/report")
    assert "@2=A fire." in Visitor().sees("city/")
    assert "Mack/2@1 Owed" in staff.sees("desk/")
    assert "report now" in staff.does("desk/", "answer", order="Mack/2@1", text="Signed.")


def test_a_stale_calendar_cannot_reach_the_next_cycle(game, staff):
    game.staff.does("+cycle/resolve/publish now")
    for action in ("resolve-now", "publish", "close"):
        staff.cannot(CALENDAR, action, cycle="1")
    assert "Open now: Cycle 2" in game.staff.does("+cycle")


def test_the_calendar_opens_moves_and_holds(game):
    staff = Visitor(game.staff)
    assert "Cycle 1 is open" in staff.does(CALENDAR, "open", day="")
    assert "9 Apr 2027" in staff.does(CALENDAR, "deadline", day="2027-04-09")
    assert "Take it off hold" in staff.does(CALENDAR, "hold", cycle="1")


def test_an_approval_shows_its_changes_and_never_passes_unread_ones(game, staff):
    mack = game["Mack"]
    mack.does("+note/add Haven=A cellar. It is dry.")
    staff.does("desk/approvals/", "approve", note="Mack/4")
    mack.does("+note/edit Haven=A cellar. It floods.")
    assert "Was: It is dry. Now: It floods." in staff.sees("desk/approvals/")
    mack.does("+note/edit Haven=A fortress.")
    assert "changed since you read it" in staff.cannot("desk/approvals/", "approve", note="Mack/4")
    staff.does("desk/approvals/", "deny", note="Mack/4", text="Too grand.")
    assert "Too grand." in mack.does("+note Haven")


def test_a_long_list_is_shown_a_stretch_at_a_time_and_leaves_no_order_out(game, monkeypatch):
    monkeypatch.setattr("influence.web.views.desk.MOST_LISTED", 6)
    game.load(yaml.dump(city(1, players=4)))
    staff, every = Visitor(game.staff), [f"P000{p}/{n}" for p in range(4) for n in (1, 2, 3, 4)]

    def listed(address):
        page = staff.get(address).content.decode()
        onward = re.findall(r'href="/influence/([^"]+)">(Earlier|Later)<', page)
        return re.findall(r"<b>(P\d+/\d)</b>", page), {k: unescape(v) for v, k in onward}

    first, links = listed("desk/?all=1")
    second, links = listed(links["Later"])
    assert listed(links["Earlier"])[0] == first and first + second == every[:12]
    assert listed(links["Later"]) == (every[10:], {"Earlier": "desk/?all=1&start=5"})
    assert listed("desk/?all=1&order=P0002/1")[0] == every[5:11]
    assert "6 to 11 of 16" in staff.sees("desk/?all=1&order=P0002/1")


def test_pages_take_no_more_queries_for_a_larger_city(game):
    small = city(1, players=4)
    larger = city(1, players=40)
    mine = ["", "orders/new/", "orders/1/", "reports/", "assets/?name=Hal", "notes/1/"]
    addresses = [each[0] for name, each in ADDRESSES.items() if name not in ("request", "note")]
    addresses += [*mine, "desk/?all=1", "desk/?order=Ann/1", "desk/preview/?reader=Ann"]
    ally = {"type": "ally", "level": 1, "area": "Media"}
    ann, staff = Visitor(game["Ann"]), Visitor(game.staff)
    for name in small["characters"]:
        game[name]  # they join now, and so outlast the first city

    def queries(world):
        world["characters"]["Ann"] = {"assets": {"Hal": ally, "Jo": {**ally, "level": 2}}}
        game.load(yaml.dump(world))
        with_backing(game)
        for close in ("+cycle/resolve/publish now", "+cycle/resolve now", None):
            game["Ann"].does("+influence/add Hal=act: Buy a paper.")
            game["Ann"].does("+influence/submit")
            for name in list(world["orders"]):
                game[name].screen("+influence/repeat")
                game[name].screen("+influence/submit")
            game.pin(Ann_Hal=[9])
            if close:
                game.staff.does(close)
        game.tick()
        counts = {}
        for address in addresses:
            visitor = staff if address.startswith("desk/") else ann
            with CaptureQueriesContext(connection) as made:
                assert visitor.get(address).status_code == 200, address
            counts[address] = len(made)
        return counts

    with undone():
        few = queries(small)
    assert queries(larger) == few


def test_one_who_also_plays_is_marked_by_the_desk_but_not_by_the_calendar(game, staff):
    for address in (CALENDAR, "desk/preview/"):
        staff.sees(address)
    assert not Peek.objects.exists()
    staff.sees("desk/")
    assert Peek.objects.filter(character=game.staff.character).exists()


def test_an_order_whose_asset_was_approved_late_can_be_let_in(game, staff):
    game.staff.does("+influence/set Mack/Spies=5")
    game["Mack"].does("+note/add Spies/Pia=A clerk.")
    game["Mack"].does("+influence/add Pia=surveil Gina")
    game.staff.does("+cycle/resolve now")
    game.staff.does("+note/approve Mack/Pia")
    here = "desk/?order=Mack/3@1"
    assert "from unrolled to" in staff.does(here, "clear", order="Mack/3@1")
