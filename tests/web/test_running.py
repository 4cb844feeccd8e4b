"""The pages for running a game: characters, NPCs, places, rumors, plot notes and the log."""

from pathlib import Path

from influence.audit.models import AuditEntry
from influence.cycles.windows.models import Order
from tests.test_secrecy import sam_who_plays_ann
from tests.web.portal import WORLD, Visitor

MACK, PORT = "desk/people/one/?name=Mack", "places/one/?name=The Yard"


def test_a_character_s_traits_areas_assets_and_dossier_are_changed(game, staff):
    staff.does(MACK, "set", trait="Wits", dots="4", specialty="Ambushes")
    staff.does(MACK, "areas", areas=["Legal", "Occult"])
    staff.does(MACK, "state", asset="Owl", state="disabled", until="2027-06-01")
    staff.does(MACK, "grant", what="Shade")
    mack = game["Mack"]
    assert "Wits 4 (Ambushes)" in mack.does("+influence/sheet")
    assert "Legal and Occult" in mack.does("+influence/sheet")
    assert "disabled until 1 Jun" in mack.does("+assets")
    assert "Shade" in mack.does("+influence/dossier")
    staff.does(MACK, "revoke")
    assert "Shade" not in mack.does("+influence/dossier")


def test_a_note_for_staff_is_kept_from_its_subject(game, staff):
    staff.does("notes/?of=Mack", "add", title="Debt", text="He owes the Prince.", hidden="on")
    assert "Debt" in staff.sees("notes/?of=Mack")
    mack = Visitor(game["Mack"])
    assert "Debt" not in mack.sees("notes/")
    assert mack.get("notes/1/?staff=1").status_code == 404
    assert Visitor(game["Gina"]).get("notes/?of=Mack").status_code == 404


def test_an_npc_is_made_and_given_orders(game, staff):
    npc = "desk/people/one/?name=Prince"
    staff.does("desk/people/", "npc", name="Prince")
    staff.does(npc, "set", trait="Spies", dots="2")
    assert "acting as the NPC Prince" in staff.does(npc, "become")
    staff.does("assets/new/spy/", "save", title="Crow", level="2")
    assert staff.get("desk/").status_code == 404
    staff.does("", "stop")
    staff.does("desk/approvals/", "approve")
    staff.does(npc, "become")
    staff.does("orders/new/", "save", action="surveil", target="character:Mack")
    assert Order.objects.get(character__name="Prince").asset_name == "Crow"
    assert AuditEntry.objects.filter(text="acted as Prince: save", author_name="Staff")


def test_an_npc_cannot_be_turned_on_its_storyteller_s_own_character(game):
    sam = Visitor(sam_who_plays_ann(game))
    game.load("characters: {Ann: {}, Prince: {npc: true, assets: {Crow: {type: spy, level: 2}}}}")
    sam.does("desk/people/one/?name=Prince", "become")
    sent = sam.post("orders/new/", "save", action="surveil", target="character:Ann", text="Look.")
    assert sent.status_code == 403 and b"Look." in sent.content
    assert not Order.objects.exists()


def test_a_place_is_made_owned_opened_and_entered(game, staff):
    staff.does(MACK, "set", trait="Domain", dots="3")
    staff.does("places/", "place", name="The Yard", secret="on")
    staff.does(PORT, "owner", name="Mack", dots="3")
    staff.does(PORT, "set", size="1", vigilance="1")
    gina = Visitor(game["Gina"])
    assert gina.get(PORT).status_code == 404
    assert "Vigilance 1" in Visitor(game["Mack"]).does(PORT, "guest", name="Gina")
    assert "You are a guest" in gina.sees(PORT)
    game["Hal"]
    assert "Only you see these dice" in staff.does("places/", "scene", where="The Yard", who="Hal")
    staff.does("places/", "join", name="Lodge", member="Gina")
    assert "Lodge Gina" in gina.sees("places/")


def test_rumors_plot_notes_alts_and_the_log(game, staff):
    staff.does("desk/rumors/", "rumor", topic="Media", text="The mayor drinks.", false="on")
    assert "false The mayor drinks." in game.staff.does("+cycle/rumors")
    assert "bank is empty" in staff.does("desk/rumors/", "retire")
    staff.does("desk/plot/?about=Gina", "plot", text="She is the mole.")
    assert "She is the mole." in staff.sees("desk/?order=Mack/Jace")
    staff.does("desk/people/", "alt", alt="Gina")
    assert "your own" in staff.sees("desk/people/one/?name=Gina")
    assert "added rumor" in staff.sees("desk/log/?about=change")


def test_late_orders_are_admitted_and_a_published_cycle_is_read(game, staff):
    game.staff.does("+cycle/close")
    game["Gina"].does("+influence/add Shade=counterintel")
    staff.does("desk/calendar/", "admit", name="Gina")
    game.staff.does("+cycle/resolve/publish")
    assert "Gina/Shade@1" in staff.sees("desk/?all=1&cycle=1")


def test_a_turn_is_taken_back_by_its_player_or_undone_by_a_storyteller(game):
    tamsin = game.load(Path(WORLD).parents[2] / "world" / "backing.yaml")["Tamsin"]
    tamsin.does("+influence/add requisition Guild/Manse 1: A house.")
    assert "Waiting for a storyteller" not in Visitor(tamsin).does("", "take-back")
    before = tamsin.does("+influence")
    game.staff.does("+influence/staff rate Tamsin/Guild 1")
    Visitor(game.staff).does("desk/turns/", "undo")
    assert tamsin.does("+influence") == before


def test_what_must_wait_for_the_roll_is_not_offered_until_then(game, staff):
    game.staff.does("+domain/add The Garage")
    game.staff.does("+influence/set Mack=Domain 2")
    game.staff.does("+domain/owner The Garage/Mack=2")
    mack = Visitor(game["Mack"])
    buttons = [(mack, "sheet/", "stance"), (mack, "places/one/?name=The Garage", "guest")]
    buttons.append((staff, "desk/corrections/", "give"))
    game.staff.does("+cycle/close")
    assert not any(who.form(*button) for who, *button in buttons)
    assert staff.form("desk/calendar/", "admit") is None
    game.staff.does("+cycle/resolve")
    assert all(who.form(*button) for who, *button in buttons)


def test_orders_are_offered_for_repeating_only_while_some_can_be(game, staff):
    mack = Visitor(game["Mack"])
    assert mack.form("", "repeat") is None
    assert staff.form("desk/factions/", "repeat") is None
    game.staff.does("+cycle/resolve/publish now")
    mack.does("", "repeat")
    assert mack.form("", "repeat") is None


def test_the_desk_offers_only_what_fits(game, staff):
    rulings = staff.form("desk/?order=Mack/Jace", "rule").boxes
    assert "pool" not in rulings and rulings["action"]["options"] == ["", "gather", "rumors"]
    game.staff.does("+npc/add The Sheriff")
    game.staff.does("+npc The Sheriff=+influence")
    assert staff.form("desk/corrections/", "take") is None
    assert "reader=" not in staff.get("desk/preview/").content.decode()
    game.staff.does("+cycle/resolve/publish now")
    assert "reader=Mack&amp;cycle=1" in staff.get("desk/preview/").content.decode()
