"""World files into a game and out again."""

from pathlib import Path
from textwrap import dedent

import pytest
from django.db import transaction

from influence.characters.models import Character
from influence.choice import Choice, read_document
from influence.cli.exporting import world_file
from influence.core import config
from influence.errors import Refusal
from influence.rulesets.v20.importing import disagreements
from influence.rulesets.v20.services import loading
from influence.worldfile.faults import Faults
from influence.worldfile.services import import_world
from tests.storage.tables import every_row

ROOT = Path(__file__).parents[3]
CAMPAIGN = ROOT / "tests" / "storage" / "campaign.yaml"
SCREENS = ("+influence", "+influence/sheet", "+influence/dossier", "+assets", "+domain", "+cycle")


@pytest.fixture
def bring_in(game, tmp_path):
    """As `influence import` does, under the game's own rules."""

    def run(text):
        path = tmp_path / "more.yaml"
        path.write_text(dedent(text))
        chosen, document = read_document(path, *config.parts(Choice))
        return import_world(chosen.world(document, Faults("file"), strict=False))

    return run


def refused(bring_in, text):
    before = every_row()
    with pytest.raises(Refusal) as refusal:
        bring_in(text)
    assert every_row() == before
    return refusal.value.faults


def exported():
    content, left_out = world_file()
    assert left_out == []
    return content.decode()


def test_a_game_arrives_mid_campaign(game):
    game.load(CAMPAIGN)
    ann, bob = game["Ann"], game["Bob"]
    assert "Fri 12 Mar 2027" in ann.does("+cycle")
    assert "21 Mar" in ann.does("+assets Ida")
    assert "=Owes Ann |r100%." in ann.does("+note Hal")
    assert "Then strike: at the café." in ann.does("+note Plans")
    assert "watched" not in ann.does("+note Plans")
    assert "Too grand." in ann.does("+note Haven")
    assert "Ambushes" in ann.does("+influence/sheet")
    assert "one try" in ann.cannot("+influence/broker 1 Technology")
    assert "in Bob's own words" in bob.does("+note Gus")
    assert "Pia" in game.storyteller.does("+note/pending")
    assert loading.sheet(bob.character.pk, game.now, with_losses=True).resources == 1

    game.play_cycle()
    assert "Crew" in bob.does("+influence")  # a standing guard
    assert "Rent-a-Spy" in ann.does("+assets")  # a hire that renews
    assert "not submitted" in " ".join(game["Cy"].notices())
    game.wait(days=9)
    assert loading.sheet(bob.character.pk, game.now, with_losses=True).resources == 2


def test_an_import_tells_a_player_no_more_than_they_knew(game):
    game.load(CAMPAIGN)
    seen = " ".join(map(game["Ann"].does, SCREENS))
    assert "Moth" in seen and "the cellar" in seen
    assert "Bob/Moth" not in seen and "Vault" not in seen
    assert "The Vault" in game.storyteller.does("+cycle/view Ann/3")


def test_importing_again_changes_nothing(game, bring_in):
    game.load(CAMPAIGN)
    before = every_row()
    game.wait(hours=5)
    assert bring_in(CAMPAIGN.read_text()).changes == []
    assert bring_in(exported()).changes == []
    assert every_row() == before


@pytest.mark.parametrize("world", [CAMPAIGN, ROOT / "world" / "houston.yaml"], ids=lambda p: p.stem)
@pytest.mark.parametrize("cycles", [0, 1])
def test_export_then_import_gives_the_same_game(game, bring_in, world, cycles):
    def views():
        return {(name, line): game[name].sees(line) for name in names for line in SCREENS[1:-1]}

    people = read_document(world)[1].characters
    names = [name for name, entry in people.items() if not entry.npc and not entry.status]
    for name in names:
        game[name]
    with transaction.atomic():
        game.load(world)
        for _ in range(cycles):
            game.play_cycle()
        text, before = exported(), views()
        assert bring_in(text).changes == []
        transaction.set_rollback(True)
    bring_in(text)
    assert exported() == text
    assert views() == before


def test_what_a_file_leaves_out_stays(game, bring_in):
    game.load(CAMPAIGN)
    result = bring_in("""
        characters:
          ann:
            stats: {Resources: 5, Wits: 0}
            assets: {IDA: {type: contact, level: 2, area: Underworld}}
        """)
    assert result.changes[:2] == ["ann: traits", "ann/IDA: areas"]
    world = loading.holdings(game["Ann"].character.pk, game.now)
    (ann,) = world.characters.values()
    assert (ann.trait("Resources"), ann.trait("Wits"), ann.trait("Influence")) == (5, 0, 4)
    assert (ann.stance, ann.areas) == ("fight", ("Underworld", "Media"))
    assert {a.name: a.state for a in world.assets.values()}["Ida"] == "disabled"
    assert "Area of Influence: Underworld" in game["Ann"].does("+note Ida")


def test_a_changed_asset_keeps_its_owners_words_and_draft(game, bring_in):
    game.load(CAMPAIGN)
    game["Bob"].does("+note/edit Gus=Level: 4%rNow with a limp.")
    bring_in("characters: {Bob: {assets: {Gus: {type: spy, level: 4}}}}")
    note = game["Bob"].does("+note Gus")
    assert "in Bob's own words" in note and "Now with a limp." in note


def test_a_missing_player_is_refused_and_no_one_inherits(game, bring_in):
    game["Marisol"]
    faults = refused(bring_in, "characters: {Marisal: {stats: {Resources: 5}}, Zed: {}}")
    assert "no character called Marisal. Did you mean Marisol?" in faults[0]
    assert "no character called Zed" in faults[1]


def test_a_player_is_never_taken_for_an_npc_or_a_retired_namesake(game, bring_in):
    game["Eve"]
    assert "a player has" in refused(bring_in, "characters: {Eve: {npc: true}}")[0]
    bring_in("characters: {Eve: {status: retired, stats: {Resources: 5}}}")
    assert Character.objects.get(pk=game["Eve"].character.pk).traits == {}
    assert bring_in("characters: {Eve: {status: retired, stats: {Resources: 5}}}").changes == []


def test_a_players_orders_are_never_replaced(game, bring_in):
    game.load(CAMPAIGN)
    game["Bob"].does("+influence/edit 1=defend me")
    changed = CAMPAIGN.read_text().replace("Wits: 4", "Wits: 5")
    assert "Bob already has other orders" in refused(bring_in, changed)[0]


@pytest.mark.parametrize(
    ("window", "fault"),
    [("deadline: 2027-02-01", "has passed"), ("opens: 2027-05-01", "still to come")],
)
def test_a_window_must_be_open_now(bring_in, window, fault):
    assert fault in refused(bring_in, f"{{characters: {{}}, window: {{{window}}}}}")[0]


def test_a_file_of_another_cycle_is_refused(game, bring_in):
    game.load(CAMPAIGN).play_cycle()
    assert "the game is in cycle 5" in refused(bring_in, CAMPAIGN.read_text())[0]


def test_an_illegal_order_undoes_the_whole_import(game, bring_in):
    game["Ann"]
    faults = refused(
        bring_in,
        """
        characters:
          Ann: {assets: {Gus: {type: spy, level: 1, disabled_until: 2027-06-01}}}
        orders: {Ann: [{asset: Gus, action: counterintel}]}
        """,
    )
    assert faults[0].startswith("orders/Ann/1: Gus is out of action")


def test_sheets_that_disagree_come_in_and_are_listed(game, bring_in):
    game["Ann"]
    bring_in("""
        characters:
          Ann:
            stats: {Spies: 1, Domain: 1}
            areas: [Media]
            assets: {Gus: {type: spy, level: 3}}
        places: {Docks: {owners: [Ann], size: 3}}
        """)
    found = disagreements()
    assert len(found) == 3
    assert "Ann/Gus: Gus needs Spies 3, and Ann's sheet has 1." in found[0]
    assert bring_in(exported()).changes == []
    game.staff.does("+influence/set Ann/Spies=3")
    assert len(disagreements()) == 2


def test_an_implied_rating_never_raises_a_real_sheet(game, bring_in):
    game["Ann"], game["Bob"]
    game.staff.does("+influence/set Ann/Wits=2")
    spy = "{assets: {Gus: {type: spy, level: 3}}}"
    bring_in(f"characters: {{Ann: {spy}, Bob: {spy}}}")
    assert [line.partition(":")[0] for line in disagreements()] == ["Ann/Gus"]


def test_export_says_which_orders_it_leaves_out(game):
    game.load(CAMPAIGN)
    game.staff.does("+influence/set Bob/Spies=2")
    assert world_file()[1][0].startswith("Bob's order 2, which cannot stand: Gus needs Spies 4")


def test_export_waits_for_a_draft_to_be_published(game):
    game.load(CAMPAIGN).staff.does("+cycle/resolve now")
    with pytest.raises(Refusal, match="cycle 4 is closed but not published"):
        world_file()
