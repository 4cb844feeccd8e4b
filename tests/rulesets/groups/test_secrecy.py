"""Two worlds that differ only in what Ann has not earned look the same to her."""

import pytest
import yaml

from influence.characters import services as characters
from influence.core.actor import Role
from influence.cycles.ledger.models import Awaited, LedgerRecord
from influence.errors import Refusal
from influence.rulesets.groups.rules import RULESET
from influence.worldfile.services import export_world
from tests.game import START
from tests.rulesets.groups.table import HIT, MISS
from tests.sample import undone

NAMES = ("Dogs", "Toll", "Veil", "Ve", "Veal", "Cy", "Eve", "1", "2", "3")
SHAPES = (
    "war {} power: Smash.",
    "action Job complexity 2 with {}: Win.",
    "found {} cult power 3 finesse 3 resistance 3: Us.",
    "claim creed with {}: We did.",
    *(f"{verb} {{}}" for verb in ("invite", "join", "plan", "submit", "assist", "withdraw")),
)
SCREENS = ("+influence", "+influence/report", "+influence/news", "+influence/add groups", "+cycle")


def seen_by(person):
    lines = [example for verb in RULESET.verbs for example in verb.help.examples]
    lines += [f"+influence/add {shape.format(name)}" for shape in SHAPES for name in NAMES]
    lines += [line.replace("/add", "/odds") for line in lines if "/add" in line]
    seen = {"notices": person.notices()}
    for line in (*SCREENS, *lines):
        with undone():
            seen[line] = person.sees(line)
    return seen


def play(table, game, *, eventful):
    game.now = START
    hidden = {"resistance": 5, "esotery": 4, "track": {"lethal": 3}, "experience": 9}
    t = table(dogs=hidden, toll={"conditions": {"Casualties": {}}}) if eventful else table()
    if eventful:
        t.staff("npc Veil cult power 5 esotery 4 secret")
        t.staff("reveal Veil/Dogs")
        t.staff("venue Eve/werewolf")
        t.staff("as Veil/war Choir power: Soon.")
        t.order("war Choir power: Soon.", "Cy")
        t.order("action Plot complexity 1 with Choir: Later.", "Cy")
        t.order("invite Fay", "Cy")
        t.order("found Veal pack power 3 finesse 3 resistance 3: Us.", "Eve")
    t.order("war Dogs power: Smash.")
    t.answer("Choir: may", "approve")
    t.days(2, HIT, [9, 3, 3, 3, 3, 3, 3, 3, 3] if eventful else HIT)
    t.draft(1, "power", ally="Toll")
    if eventful:
        t.staff("adjust Choir/2.1 opposed 9")
    return seen_by(game["Ann"])


def test_two_worlds_look_the_same(table, game):
    views = []
    for name in ("Ann", "Bob", "Cy", "Di", "Eve", "Fay"):
        game[name]
    for eventful in (False, True):
        with undone():
            views.append(play(table, game, eventful=eventful))
    assert views[0] == views[1]
    assert "War on Dogs" in views[0]["+influence"]


def test_a_storyteller_who_plays_stands_aside(table, game):
    t = table()
    teller = game.join("Teller", Role.STORYTELLER, account=900)
    characters.remember_role(game["Bob"].character.pk, Role.PLAYER, 900)
    t.order("war Choir power: Soon.", "Cy")
    assert "No questions" in teller.does("+cycle/queue")
    assert "Choir" not in teller.does("+influence/staff roster")
    assert "Choir" not in teller.does("+influence/staff inspect Dogs")
    for number in (1, 2):
        assert "has no action" in teller.cannot(f"+influence/staff adjust Dogs/{number}.1 watched")
    for line in ("inspect Choir", "heal Choir/1 lethal", "as Toll/war Choir power: Feint."):
        assert "your own character" in teller.cannot(f"+influence/staff {line}")
    t.answer("begin?", "approve")
    assert "your own character" in teller.cannot("+influence/staff damage Dogs/5 lethal")


def test_a_campaign_survives_a_world_file(table, game):
    t = table()
    t.begin(2, "power lead planned", "finesse after 1 days 0.5")
    t.staff("as Toll/war Choir power days 9: Smash.")
    t.answer("begin?", "approve")
    t.staff("damage Choir/7 lethal")
    t.order("schism splinter")
    t.staff("damage Dogs/7 lethal")
    t.staff("freeze Dogs/2 reach 20 days 20")
    t.order("claim creed with Bob: We did.")
    t.order("invite Eve")
    exported = export_world()[0]
    seen = t.sheet(), t.sheet("Cy"), t.sheet("Eve"), t.desk()
    LedgerRecord.objects.all().delete()
    Awaited.objects.all().delete()
    game.load(yaml.dump({"rules": {"rulesets": ["groups"]}, **exported}, sort_keys=False))
    assert (t.sheet(), t.sheet("Cy"), t.sheet("Eve"), t.desk()) == seen
    assert export_world()[0] == exported
    t.days(5, HIT, MISS)
    assert "Job is done" in t.report()


def test_a_world_file_with_an_illegal_track_is_refused(table):
    with pytest.raises(Refusal, match="within 7 boxes"):
        table(choir={"track": {"lethal": 8}})
