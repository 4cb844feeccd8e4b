"""What holds of each shipped ruleset, tried at every step of its sample game's tour."""

import re
from datetime import timedelta
from pathlib import Path

import pytest

from influence.choice import LEDGER
from influence.cli.tour import Tour
from influence.core import config
from influence.core.actor import Role
from influence.cycles.ledger import orders
from influence.cycles.ledger.rulesets import Chosen
from influence.errors import Refusal
from influence.text.documents import read_document
from influence.text.layout import as_text
from tests.e2e.harness import run_influence
from tests.sample import every_switch, undone

WORLD = Path(__file__).parents[2] / "world"

pytestmark = pytest.mark.parametrize("key", [k for k in LEDGER if (WORLD / f"{k}.yaml").exists()])


def steps(game, key):
    """Plays the tour, pausing before each line and at the end with everyone who has a part."""
    for cast, _ in steps_and_lines(game, key):
        yield cast


def steps_and_lines(game, key):
    tour = read_document(WORLD / f"{key}.tour.yaml", Tour)
    game.load(WORLD / f"{key}.yaml", seed=tour.seed)
    lines = [(act, *pair) for act in tour.acts for each in act.lines for pair in each.items()]
    cast = [game[name] for name in dict.fromkeys(login for _, login, _ in lines)]
    tag, begun = "", None
    for act, login, line in lines:
        if act is not begun:
            game.now, begun = game.now + timedelta(days=act.days_later), act
        line = line.strip().replace("{question}", tag)
        yield cast, [(game[login], line)]
        reply = game[login].does(line)
        tag = [tag, *re.findall(r"(?<=answer )\?[a-z0-9]{5}", reply)][-1]
    yield cast, []


def verbs():
    [chosen] = config.parts(Chosen)
    return [verb for verb in chosen.ruleset.verbs if verb.when(chosen.numbers)]


def test_every_verb_s_examples_work_for_someone_at_some_point(game, key):
    untried, refusals = None, {}
    for cast in steps(game, key):
        if untried is None:
            assert all(verb.help.examples and verb.help.summary.endswith(".") for verb in verbs())
            untried = {example: verb for verb in verbs() for example in verb.help.examples}
        for example, verb in list(untried.items()):
            for person in [game.staff] if verb.role else [p for p in cast if not p.role]:
                with undone():
                    screen = person.screen(example)
                refusals[example] = as_text(screen)
                if not screen.refused:
                    untried.pop(example, None)
    assert {example: refusals[example] for example in untried} == {}


def test_a_lower_role_gets_no_storyteller_s_verb_or_switch(game, key):
    *_, cast = steps(game, key)
    player = next(person for person in cast if not person.role)
    for verb in (verb for verb in verbs() if verb.role):
        for example in verb.help.examples:
            assert player.cannot(example).startswith("Only storytellers")
            order = orders.read(game.staff.actor, example.partition(" ")[2], for_staff=True)
            with pytest.raises(Refusal, match="Only st"):
                orders.give(player.actor, order)
            assert example not in player.does("+influence/verbs")
    for _, switch in every_switch():
        for example in switch.help.examples if switch.role > Role.PLAYER else ():
            with pytest.raises(Refusal, match="Only st"):
                switch.handler(player.actor, example.partition(" ")[2])


def test_a_preview_changes_nothing(game, key):
    from tests.cycles.test_resolving import everything

    *_, cast = steps(game, key)
    game.tick()
    before = everything()
    for verb in (verb for verb in verbs() if not verb.role):
        for example in verb.help.examples:
            for person in cast:
                person.sees(example.replace("/add", "/odds", 1))
    assert everything() == before


def test_the_tour_runs_over_telnet(key):
    tour = run_influence("demo", "--ruleset", key, "--tour")
    assert tour.returncode == 0, tour.stderr
    assert max(map(len, tour.stdout.splitlines())) <= 78
    assert "something went wrong" not in tour.stdout
    assert "That was the tour" in tour.stdout


@pytest.mark.parametrize("switch", ["add", "odds", "staff"])
def test_help_gives_this_games_own_verbs_as_examples(game, key, switch):
    game.load(WORLD / f"{key}.yaml")
    example = game.staff.does(f"+influence/help {switch}").rpartition(f"+influence/{switch} ")[2]
    (chosen,) = config.parts(Chosen)
    assert any(example.startswith(name) for verb in chosen.ruleset.verbs for name in verb.names)
