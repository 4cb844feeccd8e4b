"""The seam itself, through the manual's example and a ruleset that only logs."""

import re
import sys
from datetime import timedelta
from pathlib import Path
from types import ModuleType

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from influence.characters import services as characters
from influence.core.actor import Role
from influence.cycles.ledger.models import ShownRoll
from influence.cycles.seam import Person, Record, Ruleset
from influence.errors import Refusal
from influence.text.documents import Document
from influence.worldfile.services import export_world
from tests.cycles.conftest import FEUD
from tests.ledger import latest, question, settle

ROOT = Path(__file__).parents[2]


class Nothing(Document):
    pass


class Alarm(Record):
    identity = ("character", "days")
    character: Person
    days: int


class Dare(Record):
    identity = ("character",)
    character: Person


DIARY = Ruleset("diary", "Diary", Nothing, records=[Dare])
HAPPENED = []


@DIARY.verb("alarm")
def set_alarm(turn, typed):
    turn.after(timedelta(days=int(typed)), Alarm(character=turn.actor, days=int(typed)))


@DIARY.verb("dare")
def dare(turn, typed):
    default = (timedelta(days=2), "fold")
    turn.ask(
        turn.find(typed),
        Dare(character=turn.find(typed)),
        "Stand?",
        ["stand", "fold"],
        default=default,
    )


@DIARY.verb("wave")
def wave(turn, typed):
    turn.tell(turn.find(typed), f"{turn.name(turn.actor)} waves.")


@DIARY.verb("fumble")
def fumble(turn, typed):
    turn.put(Dare(character=turn.actor))
    HAPPENED.append(turn.dice(turn.actor, "Fumbling")(8))
    turn.tell(turn.actor, "Half done")
    raise Refusal("No.")


DIARY.on(Alarm)(lambda turn, alarm: HAPPENED.append(f"alarm {turn.now:%m-%d}"))
DIARY.on(Dare)(lambda turn, dare: turn.tell(dare.character, f"You {turn.text}"))
for clock in ("month", "week", "day"):
    DIARY.every(clock)(lambda turn, clock=clock: HAPPENED.append(f"{clock} {turn.now:%m-%d}"))


@pytest.fixture
def diary(game):
    HAPPENED.clear()
    game.house_rules(f"rulesets: [{__name__}.DIARY]")
    return game


def test_missed_ticks_and_timers_are_replayed_once_each_in_order(diary):
    diary["Ann"].does("+influence/add alarm 8")
    diary["Ann"].does("+influence/add alarm 3")
    diary.wait(days=246)  # to 2 November; the 1st is a Monday
    diary.tick()
    diary.tick()
    assert HAPPENED[:4] == ["day 03-02", "day 03-03", "day 03-04", "alarm 03-04"]
    assert HAPPENED[-4:] == ["day 11-01", "week 11-01", "month 11-01", "day 11-02"]
    assert len(HAPPENED) == len(set(HAPPENED)) == 246 + 35 + 8 + 2


def test_a_secret_npc_cannot_be_named_and_acts_without_a_name(diary):
    ann, teller = diary["Ann"], diary.storyteller
    lines = [f"+influence/add wave {name}" for name in ("Zarkov", "Zar", "Zarkow")]
    made_up = [ann.cannot(line, "not-found") for line in lines]
    teller.does("+npc/add Zarkov=secret")
    assert [ann.cannot(line) for line in lines] == made_up
    teller.does("+npc Zarkov=+influence/add wave Ann")
    assert ann.notices()[0].startswith("Someone unknown waves.")
    teller.does("+npc/reveal Zarkov=Ann")
    ann.does(lines[0])


def test_an_order_waits_for_what_is_overdue(diary):
    diary["Ann"].does("+influence/add alarm 1")
    diary.wait(days=1)
    diary["Ann"].does("+influence/add alarm 5")
    assert HAPPENED == ["day 03-02", "alarm 03-02"]


def test_a_tick_waits_for_lines_that_are_still_on_their_way(diary, monkeypatch):
    diary["Ann"].does("+influence/add alarm 3")
    heard = [diary.now]
    monkeypatch.setattr("influence.core.wayin.current.heard_until", lambda now: heard[-1])
    diary.wait(days=1)
    diary["Ann"].does("+influence")
    assert "on their way" in diary["Ann"].cannot("+influence/add alarm 5")
    assert HAPPENED == []
    heard.append(diary.now)
    diary["Ann"].does("+influence/add alarm 5")
    assert HAPPENED == ["day 03-02"]


def test_a_refusal_undoes_the_turn_and_buys_no_new_dice(diary):
    diary["Ann"].does("+influence/add alarm 1")
    for _ in range(2):
        diary["Ann"].cannot("+influence/add fumble")
    assert HAPPENED[0] == HAPPENED[1]
    assert "Nothing yet" in diary["Ann"].does("+influence/report")


def test_a_player_chooses_or_their_silence_does(diary):
    ann, bob = diary["Ann"], diary["Bob"]
    ann.does("+influence/add dare Bob")
    assert "Stand?" in bob.notices()[0]
    assert "Nothing is waiting" in ann.cannot("+influence/choose stand")
    assert "it will be fold" in bob.does("+influence")
    assert "Choose stand or fold" in bob.cannot("+influence/choose run")
    assert "You stand" in bob.does("+influence/choose 1=st")
    ann.does("+influence/add dare Bob")
    diary.wait(days=2)
    assert "You fold" in latest(bob)


@pytest.fixture
def favours(game, monkeypatch):
    source = re.search(
        r"```python\n(.*?)```", (ROOT / "docs/writing-a-ruleset.md").read_text(), re.S
    )[1]
    module = ModuleType("favours")
    monkeypatch.setitem(sys.modules, "favours", module)
    exec(source, module.__dict__)
    game.house_rules("rulesets: {favours.RULESET: {most: 2}}")
    game["Ann"]
    game.staff.does("+influence/set Ann/Charisma=3")
    return game


def test_the_manual_s_example_is_played(favours):
    ann = favours["Ann"]
    assert "74.0%" in ann.does("+influence/odds beg")
    favours.script([9, 9, 2], [2, 2, 2])
    assert "2 successes" in ann.does("+influence/add beg: A seat at the opera.")
    ann.does("+influence/add beg")
    assert "no favours left" in ann.cannot("+influence/add beg")
    favours.wait(days=7)
    favours.tick()
    assert "A seat at the opera." in favours.storyteller.does("+cycle/next")
    favours.storyteller.pastes(f"+cycle/paste {question(favours.staff)}", "Row C.\nOn the aisle.")
    assert "> Row C. > On the aisle." in latest(ann)
    assert "Favours left: 1" in ann.does("+influence")


def test_dice_are_promised_during_the_week_and_proved_after_it(favours):
    ann = favours["Ann"]
    promised = re.search("[0-9a-f]{64}", ann.does("+influence/verify"))[0]
    ann.does("+influence/add beg")
    assert "Seed:" not in ann.does("+influence/verify")
    favours.wait(days=7)
    proof = ann.does("+influence/verify week 1")
    assert promised in proof
    assert proof.count("It checks out.") == 2
    ShownRoll.objects.update(faces="10 10 10 10 10 10 10 10")
    assert "DOES NOT MATCH" in ann.does("+influence/verify week 1")


def test_a_storyteller_who_plays_stands_aside(game):
    game.load(ROOT / "world/backing.yaml")
    sam = game.join("Sam", Role.STORYTELLER, account=900)
    characters.remember_role(game["Vesh"].character.pk, Role.STORYTELLER, 900)
    game["Vesh"].does("+influence/add requisition Guild/Manse 1")
    tag = question(game.staff)
    assert sam.notices() == []
    assert "No questions" in sam.does("+cycle/queue")
    assert "No question" in sam.cannot(f"+cycle/answer {tag}=common")
    for verb in ("rate Vesh/Guild 5", "rarity Guild/Manse common"):
        assert "your own character" in sam.cannot(f"+influence/staff {verb}")
    assert "Vesh" not in sam.does("+influence/staff overview Guild")
    settle(game.staff, "How rare", "rare")
    assert "How rare" in game.staff.does("+cycle/log")
    assert "How rare" not in sam.does("+cycle/log")


def test_one_game_runs_v20_and_backing_together(game):
    game.load(FEUD.replace("rules: {", "rules: {rulesets: [v20, backing], "))
    ann = game["Ann"]
    game.staff.does("+influence/set Ann=Manipulation 3, Bureaucracy 2")
    game.staff.does("+influence/staff rate Ann/Guild 3")
    game.staff.does("+influence/staff rarity Guild/Followers common")
    assert "Granted" in ann.does("+influence/add requisition Followers 2: Porters.")
    assert "Mob attacks Cat" in ann.does("+influence/add Mob=attack Cat")
    assert all(part in ann.does("+influence") for part in ("Dee gathers", "Guild 3 1"))
    assert "Granted" in ann.does("+influence/report")
    game.pin(Ann_Dee=[9], Bob_Gus=[2])
    game.staff.does("+cycle/resolve now")
    assert all(part in game.staff.does("+cycle/queue") for part in ("Ann/Dee", "What arrives"))
    settle(game.staff, "What arrives", "A purse.")
    assert "Dee gathers" in game.staff.does("+cycle/next")
    game.staff.does("+cycle/publish")
    assert all(part in ann.does("+influence/report") for part in ("Dee gathers", "A purse."))


def test_a_game_without_v20_has_none_of_its_commands(game):
    game.load(ROOT / "world/backing.yaml")
    tamsin = game["Tamsin"]
    assert "no command" in tamsin.cannot("+domain")
    assert "has no switch" in tamsin.cannot("+influence/broker 1 Media")
    assert "has no switch" in game.staff.cannot("+cycle/resolve now")
    assert "slot" not in tamsin.does("+note/add Allies/Kit=A friend.")
    assert "Filed request" in tamsin.does("+request Tamsin Influence Submission=Hello")
    assert "window" not in tamsin.does("+cycle")


def test_state_survives_a_world_file(game):
    import yaml

    from influence.cycles.ledger.models import Awaited, LedgerRecord

    game.load(ROOT / "world/backing.yaml")
    game["Orrin"].does("+influence/add requisition Manse 1: A roof.")
    game.script([10] * 6)
    game["Tamsin"].does("+influence/add requisition Artifact 1")
    exported = export_world()[0]
    assert {"loan", "request", "standing", "counter"} <= exported["state"]["backing"][
        "records"
    ].keys()
    seen = game["Tamsin"].sees("+influence"), game.staff.sees("+cycle/queue")
    LedgerRecord.objects.all().delete()
    Awaited.objects.all().delete()
    game.load(yaml.dump({"rules": {"rulesets": ["backing"]}, **exported}))
    assert (game["Tamsin"].sees("+influence"), game.staff.sees("+cycle/queue")) == seen
    assert export_world()[0] == exported


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ("rulesets: [baking]", "Did you mean backing?"),
        ("rulesets: [no.such.RULES]", "cannot import no.such.RULES"),
        ("rulesets: [os.path]", "is not an influence.cycles.seam.Ruleset"),
        ("rulesets: {backing: {loan_days: 0}}", "rulesets/backing/loan_days: this goes from 1"),
        ("rulesets: {v20: {month_days: 3}}", "Put its settings at the top"),
        ("rulesets: []", "at least 1"),
    ],
)
def test_a_wrong_choice_of_rulesets_names_the_key(game, rules, words):
    from influence.core import config

    game.house_rules(rules)
    with pytest.raises(Refusal, match=re.escape(words)):
        config.house_rules()


def test_a_tick_makes_a_fixed_number_of_queries(game):
    import yaml

    names = [f"P{number}" for number in range(150)]
    standings = [
        {"character": name, "organisation": "Guild", "backing": 2, "history": 5} for name in names
    ]
    world = {
        "rules": {"rulesets": ["backing"]},
        "characters": {name: {"npc": True} for name in names},
    }
    game.load(yaml.dump(world | {"state": {"backing": {"records": {"standing": standings}}}}))
    game.wait(days=7)
    with CaptureQueriesContext(connection) as queries:
        game.tick()
    assert len(queries) < 25
    assert "Guild 2 3" in game.staff.does("+influence P7")


def test_timers_of_one_moment_share_a_turn(diary):
    for number in range(40):
        diary[f"P{number}"].does("+influence/add alarm 1")
    diary.wait(days=1)
    with CaptureQueriesContext(connection) as queries:
        diary.tick()
    assert HAPPENED.count("alarm 03-02") == 40
    assert len(queries) < 30
