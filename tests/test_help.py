import re
from pathlib import Path

import pytest

from influence.catalog import commands
from influence.core.actor import Role
from influence.cycles.ledger.commands import desk, orders
from influence.text.layout import as_text
from tests.sample import every_switch, label, stages, undone


def test_every_example_works_at_some_point_in_a_cycle(game, monkeypatch):
    untried = {
        example: "Mack" if switch.role is Role.PLAYER else "Staff"
        for _, switch in every_switch()
        for example in switch.help.examples
    }
    refusals = {}
    for _ in stages(game, monkeypatch):
        for example, who in list(untried.items()):
            with undone():
                screen = game[who].screen(example)
            if screen.refused:
                refusals[example] = as_text(screen)
            else:
                del untried[example]
    assert {example: refusals[example] for example in untried} == {}


def test_every_switch_has_usage_a_summary_and_an_example():
    for command, switch in every_switch():
        assert switch.help.usage[0].startswith("+"), label(command, switch)
        assert switch.help.summary.endswith("."), label(command, switch)
        assert switch.help.examples, label(command, switch)


@pytest.mark.parametrize("role", Role)
def test_help_fits_and_shows_only_what_the_role_can_use(role):
    for command in commands():
        text = as_text(command.help(role, "full"))
        assert max(map(len, text.splitlines())) <= 78
        for switch in command.switches:
            shown = " ".join(switch.help.summary.split()) in " ".join(text.split())
            assert shown or switch.role > role, label(command, switch)
            assert switch.help.usage[0] not in text.splitlines() or switch.role <= role


def test_every_switch_that_our_text_mentions_exists():
    root = Path(__file__).parents[1]
    real = {
        (name, spelling.partition("/")[0])
        for command in (*commands(), orders.INFLUENCE, desk.CYCLE)
        for switch in command.switches
        for name in (command.name, *command.aliases)
        for spelling in (*switch.names, "help")
    }
    ours = {name for name, _ in real}
    real |= {("+influence", name[1:]) for name in ours}  # each command is also its switch
    real |= {("+influence", "more"), ("+influence", "mail")}  # read by the bot itself
    files = [*root.glob("influence/**/*.py"), *root.glob("docs/*.md"), *root.glob("*.md")]
    mentioned = {
        (path.name, *match)
        for path in files
        for match in re.findall(r"(\+[a-z]+)/([a-z]+)\b", path.read_text())
    }
    assert len(mentioned) > 100
    assert {each for each in mentioned if each[1] in ours and each[1:] not in real} == set()


@pytest.mark.parametrize("world", ["houston", "backing"])
def test_a_newcomer_is_shown_a_few_switches_and_the_way_to_the_rest(game, world):
    game.load(Path(__file__).parents[1] / f"world/{world}.yaml")
    for command in commands():
        assert set(command.basics) <= {switch.names[0] for switch in command.switches}
    for person, name in ((game["Newcomer"], "+influence"), (game.storyteller, "+cycle")):
        [command] = [each for each in commands() if each.name == name]
        usable = [switch for switch in command.switches if switch.role <= person.role]
        short, full = person.does(f"{name}/help"), person.does(f"{name}/help full")
        assert [switch for switch in usable if switch.help.summary not in full] == []
        assert sum(switch.help.summary in short for switch in usable) == 6
        assert f"{name}/help full" in short


def test_help_on_a_word_finds_the_switches_that_use_it(game):
    ann = game["Ann"]
    assert ann.does("+influence/help gather") == ann.does("+influence/help add")
    assert "+influence/add" in ann.does("+influence/help actions")
    assert "+cycle/rule" in game.storyteller.does("+cycle/help difficulty")
    ann.cannot("+cycle/help difficulty")
    ann.cannot("+influence/help zebras")
