"""A storyteller's pages, with no JavaScript."""

import re
from html import unescape

import yaml
from django.db import connection
from django.test.utils import CaptureQueriesContext

from influence.cycles.windows.models import Order, Peek
from influence.rulesets.v20.rules.rulings import RULINGS
from tests.cities import city
from tests.sample import undone
from tests.web.markup import form_with
from tests.web.portal import ADDRESSES, Visitor, text_of, with_backing

CALENDAR = "desk/calendar/"


def test_a_cycle_is_resolved_ruled_answered_previewed_and_published(game, staff):
    early = staff.post(CALENDAR, "resolve")
    assert "Gina" in text_of(early, 422)
    rolled = staff.send(form_with(early.content.decode(), "resolve-now"), "resolve-now")
    assert "2 still need a storyteller" in text_of(rolled, 200)
    assert "Jace gathers" in staff.does("desk/", "next").partition("Mack/Jace Success")[2]

    here = "desk/?order=Mack/1@1"
    assert "Mack/Captain Reyes Success" in staff.does(here, "answer", text="A man in grey.")
    ruled = staff.does(here, "rule", modifier="+1")
    assert "goes from success, grade 6 to success, grade 7" in ruled and "held back" in ruled
    assert "held back" not in staff.does(here, "keep")
    assert "voided it: Too late" in staff.does(here, "void", reason="Too late")
    staff.does(here, "clear")
    staff.does(here, "keep")
    staff.does("desk/preview/?reader=Mack", "tell", text="A knock.")
    assert re.search("A man in grey.*A knock", staff.sees("desk/preview/?reader=Mack"))
    staff.does("desk/news/", "news", text="@2=A fire.")
    assert "A fire." not in Visitor().sees("city/")

    assert "Cycle 1 is published" in staff.does(CALENDAR, "publish")
    assert "A man in grey." in game["Mack"].does("+influence/report")
    assert "@2=A fire." in Visitor().sees("city/")
    assert "Mack/Captain Reyes@1 Owed" in staff.sees("desk/")
    assert "report now" in staff.does("desk/?order=Mack/2@1", "answer", text="Signed.")


def test_the_calendar_opens_moves_and_holds(game):
    staff = Visitor(game.staff)
    assert "Cycle 1 is open" in staff.does(CALENDAR, "open", day="")
    assert "25 Mar 2027" in staff.does(CALENDAR, "deadline", day="2027-03-25")
    assert "Take it off hold" in staff.does(CALENDAR, "hold")


def test_the_desk_links_to_each_form_that_has_a_faulty_action(game, staff):
    assert "faulty" not in staff.sees("desk/")
    game["Mack"].does("+influence/submit Resource Name: Zebulon%rAction: Tail Bo")
    assert "answered: Mack" in staff.sees("desk/")


def test_an_approval_shows_its_changes(game, staff):
    mack = game["Mack"]
    mack.does("+note/add Haven=A cellar. It is dry.")
    staff.does("desk/approvals/", "approve")
    mack.does("+note/edit Haven=A cellar. It floods.")
    assert "Was: It is dry. Now: It floods." in staff.sees("desk/approvals/")
    staff.does("desk/approvals/", "deny", text="Too grand.")
    assert "Too grand." in mack.does("+note Haven")


def test_a_long_list_is_shown_a_stretch_at_a_time_and_leaves_no_order_out(game, monkeypatch):
    monkeypatch.setattr("influence.web.views.desk.MOST_LISTED", 6)
    game.load(yaml.dump(city(1, players=4)))
    given = Order.objects.order_by("character__name", "number")
    staff, every = Visitor(game.staff), [f"{o.character.name}/{o.asset_name}" for o in given]

    def listed(address):
        page = staff.get(address).content.decode()
        onward = re.findall(r'href="/influence/([^"]+)">(Earlier|Later)<', page)
        return re.findall(r"<b>(P\d+/\w+)</b>", page), {k: unescape(v) for v, k in onward}

    first, links = listed("desk/?all=1")
    second, links = listed(links["Later"])
    assert listed(links["Earlier"])[0] == first and first + second == every[:12]
    assert listed(links["Later"]) == (every[10:], {"Earlier": "desk/?all=1&start=5"})
    assert listed("desk/?all=1&order=P0002/1")[0] == every[5:11]
    assert "6 to 11 of 16" in staff.sees("desk/?all=1&order=P0002/1")


def test_pages_take_no_more_queries_for_a_larger_city(game):
    small = city(1, players=4)
    larger = city(1, players=12)
    mine = ["", "orders/new/", "orders/1/", "reports/", "assets/?name=Hal", "notes/1/"]
    firsts = [each[0] for name, each in ADDRESSES.items() if name not in ("request", "note")]
    addresses = [each for each in firsts if "?name=" not in each]  # those are in the sample game
    addresses += [*mine, "desk/?all=1", "desk/?order=Ann/1", "desk/preview/?reader=Ann"]
    addresses.append("desk/people/one/?name=Ann")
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
    assert "from unrolled to" in staff.does(here, "clear")


def test_an_answer_that_was_held_back_is_shown_with_the_order_that_is_owed_one(game, staff):
    game.staff.does("+cycle/resolve now")
    game.staff.does("+cycle/answer Mack/Jace=A man in grey.")
    game.staff.does("+cycle/rule Mack/Jace=modifier +1")
    game.staff.does("+cycle/publish")
    assert "A man in grey." in staff.sees("desk/?order=Mack/Jace@1")
    staff.does("desk/?order=Mack/Jace@1", "keep")
    assert "A man in grey." in game["Mack"].does("+influence/report")


def test_a_note_that_cannot_be_approved_says_why_and_has_no_such_button(game, staff):
    game["Mack"].does("+note/add Contacts/Pia=Level: 5%rArea: Legal%rExpertise: Courts")
    assert "faulty" in staff.sees("desk/approvals/")
    assert staff.form("desk/approvals/", "approve") is None
    assert staff.form("desk/approvals/", "deny")


def test_one_whose_answer_is_replaced_is_told(game, staff):
    game.storyteller.does("+cycle/answer Mack/Jace=Mine.")
    game.storyteller.notices()
    staff.does("desk/?order=Mack/Jace", "answer", text="Better.")
    assert len(game.storyteller.notices("desk")) == 1


def test_a_refused_ruling_leaves_the_order_open_with_what_was_typed(game, staff):
    here = "desk/?order=Mack/1@1"
    refused = staff.post(here, "rule", target="Nobody Atall", modifier="+2")
    assert "Nobody Atall" in text_of(refused, 422)
    kept = form_with(refused.content.decode(), "rule").values
    assert (kept["target"], kept["modifier"]) == ("Nobody Atall", "+2")
    assert staff.form(here, "clear") is None


def test_one_field_of_a_ruling_is_never_read_as_two(game, staff):
    here = "desk/?order=Mack/1@1"
    assert "Gina, difficulty 3" in staff.cannot(here, "rule", target="Gina, difficulty 3")
    assert staff.form(here, "clear") is None


def test_the_help_on_rulings_names_each_one_that_the_desk_offers(game, staff):
    about = game.staff.does("+cycle/help rule")
    named = [each.keywords[0] for each in RULINGS if each.keywords[0] != "outcome"]
    assert [keyword for keyword in named if keyword not in about.lower()] == []


def test_the_desk_says_when_an_answer_will_not_go_out(game, staff):
    here = "desk/?order=Mack/Jace"
    game.staff.does("+cycle/resolve now")
    staff.does(here, "answer", text="A man in grey.")
    assert "held back, until" in staff.does(here, "rule", outcome="succeeds 4")
    with undone():
        assert "will not go out" in staff.does(here, "void")
    assert "to follow: 2 answers" in staff.does("desk/calendar/", "publish")


def test_an_unread_order_is_ruled_on_before_it_is_answered(game, staff):
    game["Mack"].does("+influence/add Owl=teach Gina a lesson that she will not forget")
    here = "desk/?order=Mack/Owl"
    assert staff.form(here, "answer") is None
    staff.does(here, "rule", action="surveil", target="Gina")
    assert staff.form(here, "answer")
