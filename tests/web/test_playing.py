"""A player's pages, with no JavaScript."""

import re

import pytest
import yaml

from influence.cycles.windows.models import Order
from influence.rulesets.v20.rules.actions import ACTIONS
from influence.rulesets.v20.rules.tables import KINDS
from tests.cities import city as generated
from tests.effort import sampled
from tests.sample import BROKERING_FORM, FORM, undone
from tests.web.portal import WORLD, Visitor, offered, sample

NEW = "orders/new/"


@pytest.fixture
def mack(game):
    return Visitor(game.load(WORLD)["Mack"])


def test_an_order_is_built_submitted_changed_and_removed(game, mack):
    assert re.search(r"Cycle 1 is open 20 days, 6 hours left", mack.sees(""))
    picks = {"asset": "Jace", "action": "gather", "target": "character:Gina", "influence": "2"}
    picks |= {"expertise": "Information Gathering", "text": "Who: 100%r sure?\r\nAsk."}
    preview = mack.does(NEW, "update", **picks)
    assert "10 dice at difficulty 6, 10s doubled" in preview
    assert "None yet" in game["Mack"].does("+influence")

    assert "Not submitted" in mack.does(NEW, "save", **picks)
    assert "Submitted 1 order" in mack.does("", "submit")
    typed = game["Mack"].sees("+influence")
    assert "10 dice (6 base + 2 Information Gathering + 2 Influence)" in typed
    assert "> Who: 100%r sure?\n" in typed
    chance = re.search(r"Success (\S+%)", preview)[1]
    assert chance in game["Mack"].does("+influence/odds 1")

    assert "10 dice at difficulty 6" in mack.sees("orders/1/")
    assert "Jace listens for rumors" in mack.does(
        "orders/1/", "save", asset="Jace", action="rumors"
    )
    assert "Withdrawn" in mack.does("", "withdraw")
    assert "no orders for this cycle" in mack.does("", "remove", about="1")


def test_a_removed_order_s_text_is_shown_one_last_time(game, mack):
    game["Mack"].does("+influence/add Jace=rumors: Ask at the docks.")
    shown = mack.does("", "remove", about="1")
    assert "Its text read: Ask at the docks." in shown
    assert shown.count("Ask at the docks.") == 1


def test_the_builder_offers_only_what_is_legal_and_known(game, mack):
    def lists(asset, action, *names):
        page = mack.post(NEW, "update", asset=asset, action=action)
        return [offered(page, name) for name in names]

    assert lists("Captain Reyes", "act", "action", "influence") == [["act", "uncover"], []]
    assert lists("Owl", "surveil", "action", "target") == [
        ["surveil", "scout", "counterintel"],
        ["", "character:Gina"],
    ]
    game.staff.does("+influence/grant Mack=Gina/Shade")
    game["Mack"].does("+influence/add Jace=rumors +1")
    assert lists("Captain Reyes", "cripple", "asset", "target") == [
        ["Captain Reyes", "Owl"],
        ["", "asset:Gina/Shade"],
    ]
    assert lists("Owl", "scout", "at", "influence") == [["", "place:Port Houston"], ["0", "1"]]


@pytest.mark.parametrize("seed", sampled([1, 2]))
def test_whatever_the_builder_offers_can_be_saved(game, seed):
    world = generated(seed, players=3)
    del world["orders"]
    visitor = Visitor(game.load(yaml.dump(world))["P0000"])
    saved = set()
    for asset in offered(visitor.get(NEW), "asset"):
        for action in offered(visitor.post(NEW, "update", asset=asset), "action"):
            page = visitor.post(NEW, "update", asset=asset, action=action)
            names = ("target", "at", "influence", "expertise")
            picks = {name: values[-1] for name in names if (values := offered(page, name))}
            with undone():
                assert "Added" in visitor.does(NEW, "save", asset=asset, action=action, **picks)
            saved.add(action)
    assert len(saved) >= 3 and saved <= set(ACTIONS)


def test_a_refused_order_keeps_its_text_and_is_never_quietly_corrected(game, mack):
    refused = mack.cannot(NEW, "save", asset="Owl", action="gather", text="A long paragraph.")
    assert "Owl cannot gather" in refused and "A long paragraph." in refused
    assert "None yet" in game["Mack"].does("+influence")


def test_a_name_kept_as_typed_survives_an_edit(game, mack):
    game["Mack"].does("+influence/add Jace=gather the landlord at the old mill")
    page = mack.get("orders/1/").content.decode()
    picks = dict(
        zip(("target", "at"), re.findall(r'"(unplaced:[^"]+)" selected', page), strict=True)
    )
    done = mack.does("orders/1/", "save", asset="Jace", action="gather", **picks)
    assert 'on "the landlord" at "the old mill"' in done


def test_a_pasted_form(game, mack):
    faulty = mack.does("orders/form/", "submit", text="Resource Name: Nobody\nAction: Gather")
    assert "Resource Name: Nobody" in faulty
    assert "Submitted 1 order" in mack.does("orders/form/", "submit", text=FORM.replace("%r", "\n"))
    brokering = BROKERING_FORM.replace("%r", "\n")
    assert "Roll the brokering" in mack.does("orders/form/", "submit", text=brokering)
    assert "Brokering 5 dice" in mack.does("orders/form/", "confirm")


def test_a_question_takes_one_click_and_a_faulty_action_is_mended(game, mack):
    text = "Resource Name: Owl\nAction Type: unclear\nAction: Tail Gina\n\nJace: Attack Gina"
    assert "Jace cannot attack" in mack.does("orders/form/", "submit", text=text)
    assert "Settled" in mack.does("", "pick")
    assert mack.form("", "pick") is None
    mack.does("", "mend", text="Jace: Listen for rumors")
    assert [row.given["action"] for row in Order.objects.order_by("number")] == [
        "surveil",
        "rumors",
    ]
    assert "Jace cannot attack" in mack.does("", "undo")
    mack.does("", "drop")
    assert (Order.objects.count(), mack.form("", "mend")) == (1, None)


def test_the_desk_picks_a_reading_and_admits_unsubmitted_orders(game, mack):
    game["Mack"].does("+influence/submit Asset: Owl%rAction Type: unclear%rAction: Tail Gina")
    game["Gina"].does("+influence/add Shade=scout Port Houston")
    game.staff.does("+cycle/resolve now")
    desk = Visitor(game.storyteller)
    desk.does("desk/?order=Mack/Owl", "pick")
    desk.does("desk/?order=Gina/Shade", "admit")
    assert Order.objects.filter(cycle=1, result__isnull=False).count() == 2


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_s_form_writes_a_note_that_can_be_approved(game, kind):
    ratings = "Contacts 3, Allies 3, Spies 3, Spirit Slaves 3, Backup 3, Retainers 3"
    game.staff.does(f"+influence/set {game['Ann'].character.name}={ratings}")
    ann, address = Visitor(game["Ann"]), f"assets/new/{kind}/"
    assert "3" in offered(ann.get(address), "level")
    fields = {"title": "Lupe", "level": "3", "role": "Clerk", "text": "Owes her a favour."}
    if kind in ("contact", "ally"):
        fields |= {"area": "Legal", "expertise": ["Courts"]}
        assert "choose 1 Corporate Law" in ann.does(address, "update", **fields)
    if kind == "retainer":
        fields |= {"trait:Wits": "3", "trait:Stealth": "2", "trait:Brawl": ""}
    assert "awaits approval" in ann.does(address, "save", **fields)
    assert "Approved" in Visitor(game.staff).does("desk/approvals/?note=Ann/1", "approve")
    detail = ann.sees("assets/?name=Lupe")
    assert f"Level 3 {kind}" in detail and "Owes her a favour." in detail
    assert ("Expertise Courts" in detail) == ("area" in fields)
    assert ("surveil 5" in detail) == (kind == "retainer")


def test_notes_are_written_edited_shown_and_deleted(game, mack):
    mack.does("notes/", "add", title="Plan a/b", category="Plots", text="Wait.")
    assert "already a note" in mack.cannot("notes/", "add", title="Plan a/b", text="Lost words.")
    mack.does("notes/4/", "edit", text="Strike.")
    assert "Strike." in game["Mack"].does("+note 4")
    mack.does("notes/4/", "show", names="Gina")
    gina = Visitor(game["Gina"])
    link = re.search(
        r'href="/influence/notes/(\?shown=[^"]+)"', gina.get("notes/").content.decode()
    )[1]
    assert "Strike." in gina.sees(f"notes/{link}")
    assert "Deleted" in mack.does("notes/4/", "delete")


def test_a_note_is_kept_private_renamed_and_made_public(game, mack):
    mack.does("notes/", "add", title="Diary", text="I sing.", visibility="private")
    assert "Diary" not in game.staff.does("+note/pending")
    mack.does("notes/4/", "rename", title="Fame")
    mack.does("notes/4/", "move", category="Repute")
    gina = Visitor(game["Gina"])
    assert "I sing." not in gina.sees("notes/?public=Mack/Fame")
    mack.does("notes/4/", "visibility", visibility="public")
    assert "Fame" in gina.sees("notes/")
    assert "I sing." in gina.sees("notes/?public=Mack/Fame")
    assert "Repute" in game.staff.does("+note/pending")


def test_a_request_is_filed_answered_and_closed(game, mack):
    mack.does("requests/", "file", title="Rent", bucket="PLOT", text="Is x=1 due?")
    staff = Visitor(game.staff)
    staff.does("requests/1/", "discuss", text="He is broke.")
    staff.does("requests/1/", "claim")
    staff.does("requests/1/", "approve", text="On Friday.")
    assert "Unread" in mack.sees("requests/")
    thread = mack.sees("requests/1/")
    assert "Is x=1 due?" in thread and "On Friday." in thread and "broke" not in thread


def test_the_sheet_s_choices(game, mack):
    assert "you will fight" in mack.does("sheet/", "stance", stance="fight")
    assert "Hired" in mack.does("sheet/", "hire", name="Lefty", kind="spy", level="1")
    assert "dismissed" in mack.does("sheet/", "dismiss", about="Lefty")
    assert "Brokering 5 dice" in mack.does("sheet/", "broker", dice="1", area="Legal")


def test_a_report_shows_its_dice_and_the_dossier_can_be_shared(game):
    mack = Visitor(sample(game)["Mack"])
    assert mack.get("reports/").content.decode().count('class="die hit">9<') == 6
    assert "The storyteller writes: Is it due?" in mack.sees("reports/")
    game["Hal"]
    assert "You tell Hal of Gina/Shade" in mack.does("dossier/", "give", entry="1", to="Hal")


def test_notices_are_dismissed(game, mack):
    game.staff.does("+influence/grant Mack=Gina/Shade")
    assert "You learn of Gina/Shade" in mack.sees("")
    assert "You learn" not in mack.does("", "dismiss")


def test_the_builder_gives_no_chance_of_winning_until_the_victim_s_roll_is_imagined(game, mack):
    game.staff.does("+influence/set Mack/Resources=4")
    game["Mack"].does("+influence/hire Lefty=backup 1")
    picks = {"asset": "Lefty", "action": "attack", "target": "character:Gina"}
    assert "%" not in mack.does(NEW, "update", **picks)
    assert "Lose by" in mack.does(NEW, "update", against="6 dice", **picks)


def test_the_rules_follow_the_house_rules(game):
    assert "Out of action for 30 days" in Visitor().sees("rules/")
    game.house_rules("{month_days: 28, tables: {kinds: {spy: {dice: [1, 2, 3, 4, 17]}}}}")
    rules = Visitor().sees("rules/")
    assert "Out of action for 28 days" in rules and "Extremely Skilled 17, 10s doubled" in rules


def test_before_the_first_window_pages_say_so(game):
    ann = Visitor(game["Ann"])
    for address in ("", "city/", NEW, "orders/form/"):
        assert "No window" in ann.sees(address)


def test_an_asset_s_prose_is_never_read_as_its_fields(game):
    game.staff.does(f"+influence/set {game['Ann'].character.name}=Contacts 3, Retainers 1")
    ann, prose = Visitor(game["Ann"]), "Area: the East End\nLevel: 5, he says."
    ann.does("assets/new/contact/", "save", title="Lupe", level="1", area="Legal", text=prose)
    game.staff.does("+note/approve Ann/Lupe")
    assert "Level 1 contact in Legal" in ann.sees("assets/?name=Lupe")


def test_a_retainer_s_points_and_caps_show_before_it_is_saved_and_a_faulty_one_is_listed(game):
    game.staff.does(f"+influence/set {game['Ann'].character.name}=Retainers 1")
    ann, address = Visitor(game["Ann"]), "assets/new/retainer/"
    assert "attributes stop at" in ann.sees(address)
    checked = ann.does(address, "update", **{"trait:Wits": "9"})
    assert "freebie" in checked and "Lower Wits 9" in checked
    ann.does(address, "save", title="Manny", **{"trait:Wits": "9"})
    assert "Manny" in ann.sees("assets/")


def test_receipts_are_shown_while_the_window_is_open(game, mack):
    game["Mack"].does("+influence/add Jace=rumors")
    assert Order.objects.get().receipt in mack.sees("")


def test_an_earlier_cycle_s_form_is_kept_out_of_the_box(game, mack):
    mack.does("orders/form/", "submit", text="Resource Name: Jace\nAction: Gather on Gina")
    assert "Jace" in mack.form("orders/form/", "submit").values["text"]
    game.staff.does("+cycle/resolve/publish now")
    assert mack.form("orders/form/", "submit").values["text"] == ""
    assert "Gather on Gina" in mack.sees("orders/form/")
