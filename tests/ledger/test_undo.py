"""Undoing a turn, in every ruleset."""

import pytest
import yaml

from influence.choice import LEDGER
from influence.core import config
from influence.core.actor import Role
from influence.cycles.ledger import state, undoing
from influence.cycles.ledger.models import JournalEntry, PastTurn, ShownRoll
from influence.cycles.ledger.rulesets import Chosen
from tests.ledger import latest, settle
from tests.ledger.test_every_ruleset import WORLD, steps_and_lines, verbs
from tests.rulesets.groups.table import world as groups_world
from tests.rulesets.tokens.conftest import count, world
from tests.sample import undone


def everything():
    stored = state.dump(config.parts(Chosen)[0], str)
    records = {kind: sorted(map(str, rows)) for kind, rows in stored["records"].items()}
    return records, sorted(map(str, stored["waiting"]))


def last_tag():
    return f"!{PastTurn.objects.latest('pk').tag}"


def faces():
    return sorted(ShownRoll.objects.values_list("receipt", "faces"))


def taken_back(game, person, line):
    """Gives the line, and has staff undo whatever turn it made."""
    kept = PastTurn.objects.count()
    if person.screen(line).refused or PastTurn.objects.count() == kept:
        return None
    past = PastTurn.objects.latest("pk")
    if past.rolled_unseen:
        game.staff.cannot(f"+cycle/undo !{past.tag}", "rolled")
        return None
    game.staff.does(f"+cycle/undo !{past.tag}")
    return past


@pytest.mark.parametrize("key", LEDGER)
def test_a_turn_and_its_undo_leave_all_as_it_was_and_never_give_a_second_roll(game, key):
    """Tries each line of the ruleset's tour, and along the way each verb's example."""
    tried, rolled = set(), 0
    for step, (cast, lines) in enumerate(steps_and_lines(game, key)):
        game.tick()
        before = everything()
        for verb in verbs() if step % 8 == 3 else ():
            people = [game.staff] if verb.role else [each for each in cast if not each.role]
            lines += [(who, line) for line in set(verb.help.examples) - tried for who in people]
        for person, line in lines:
            with undone():
                if past := taken_back(game, person, line):
                    assert everything() == before, line
                    assert not JournalEntry.objects.filter(turn=past).exists()
                    dice = faces()
                    person.does(line)
                    assert faces() == dice, line
                    tried.add(line)
                    rolled += past.rolled
    assert len(tried) >= 10
    assert rolled or key in ("groups", "tokens")  # whose dice wait for a timer


@pytest.fixture
def thief(game):
    game.load(world(Ann="Criminal/covert 4", Bob="Government/overt 4"))
    return game["Ann"]


def test_a_player_takes_back_a_mistyped_burn_once(game, thief):
    thief.does("+influence/add burn check 1: The safe.")
    before = everything()
    thief.does("+influence/add burn info 3: A slip.")
    assert "A slip." in thief.does("+influence/undo")
    thief.cannot("+influence/undo", "nothing-to-undo")
    assert everything() == before
    assert "taken back" in game.storyteller.notices()[-1]


def test_a_player_has_an_hour(game, thief):
    thief.does("+influence/add burn info 3: A slip.")
    game.wait(minutes=61)
    thief.cannot("+influence/undo", "too-late")
    game.storyteller.does(f"+cycle/undo {last_tag()}")
    assert count(thief) == {"available": 4}
    assert "A slip." in latest(thief)


def test_a_player_cannot_take_back_what_a_foe_was_told(game, thief):
    game["Bob"].does("+influence/add lock social 2: Raids.")
    thief.does("+influence/add trace Bob")
    thief.does("+influence/add oppose 1 covert 1: A probe.")
    thief.cannot("+influence/undo", "seen")


def test_an_undo_does_not_show_that_someone_has_traced_the_lock(game, thief):
    replies = []
    for traced in (False, True):
        with undone():
            game["Bob"].does("+influence/add lock social 2: Raids.")
            if traced:
                thief.does("+influence/add trace Bob")
            replies.append(game["Bob"].does("+influence/undo"))
            assert count(game["Bob"]) == {"available": 4}
    assert replies[0] == replies[1]


def test_undone_dice_serve_the_next_roll_whatever_it_is_and_whenever(game):
    game.load(WORLD / "backing.yaml")
    tamsin = game["Tamsin"]
    tamsin.does("+influence/add requisition Guild/Artifact 3: A ward.")
    tamsin.cannot("+influence/undo", "rolled")
    first = faces()
    game.staff.does(f"+cycle/undo {last_tag()}")
    game.wait(days=8)
    tamsin.does("+roll 3")
    tamsin.does("+influence/add requisition Guild/Artifact 2: A lesser ward.")
    assert first == list(
        ShownRoll.objects.filter(turn__isnull=False).values_list("receipt", "faces")
    )


def test_a_storyteller_is_told_what_depends_on_a_turn(game):
    game.load(WORLD / "backing.yaml")
    tags = []
    for line in ("organisation Huose", "rate Tamsin/Huose 2", "rarity Huose/Manse common"):
        game.staff.does(f"+influence/staff {line}")
        tags.append(last_tag())
    game["Tamsin"].does("+influence/add requisition Huose/Manse 1: A roof.")
    tags.append(last_tag())
    assert tags[3] in game.staff.cannot(f"+cycle/undo {tags[2]}", "depended-on")
    assert tags[1] in game.staff.cannot(f"+cycle/undo {tags[0]}", "depended-on")
    for tag in reversed(tags):
        game.staff.does(f"+cycle/undo {tag}")
    assert "Huose" not in game.staff.does("+influence/staff overview")


def test_a_mistaken_condition_is_undone_without_paying_willpower(game):
    game.load(yaml.dump(groups_world()))
    game.staff.does("+influence/staff condition Choir/Casualties: Old Tom.")
    game.wait(days=2)
    game.staff.does("+influence/undo")
    assert "Casualties" not in game["Bob"].does("+influence")
    report = game["Bob"].does("+influence/report")
    assert "withdrawn" in report and "Willpower" not in report


def test_an_undone_answer_puts_its_question_back(game, thief):
    thief.does("+influence/add burn info 1: Who?")
    game.wait(days=1)
    settle(game.staff, "Who?", "The wrong name.")
    game.staff.does(f"+cycle/undo {last_tag()}")
    settle(game.staff, "Who?", "The right name.")
    assert "wrong name" not in thief.does("+influence/report")


def test_a_storyteller_who_plays_sees_no_turn_that_concerns_them(game):
    teller = game.join("Cy", Role.STORYTELLER)
    game.load(yaml.dump(groups_world()))
    game["Ann"].does("+influence/add war Dogs power: Burn it.")
    game["Ann"].does("+influence/add action Heist complexity 1 with Dogs: Use them.")
    assert undoing.recent(teller.actor, "", 1) == ([], False)
    teller.cannot(f"+cycle/undo {last_tag()}", "not-found")
    assert len(undoing.recent(game.staff.actor, "", 1)[0]) == 2
