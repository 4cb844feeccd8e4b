"""The start-up step leaves nothing out, and puts in play only what the house rules choose."""

import pkgutil
from collections import Counter
from importlib import import_module

import pytest

import influence
from influence import catalog
from influence.core import config
from influence.core.dispatch import Command
from influence.cycles.engines import Engine
from influence.web.pages import Page


def declared(kind):
    packages = ("commands", "views", "web", "catalog", "pages")
    found = pkgutil.walk_packages(influence.__path__, "influence.")
    names = [each.name for each in found if set(each.name.split(".")) & set(packages)]
    modules = [import_module(name) for name in names if not name.endswith(".root")]
    return {each for module in modules for each in vars(module).values() if isinstance(each, kind)}


def test_every_switch_and_page_is_in_some_game(game):
    handlers, pages = set(), set()
    for rulesets in ("v20", "tokens"):
        game.house_rules(f"rulesets: {rulesets}")
        handlers |= {switch.handler for each in config.parts(Command) for switch in each.switches}
        pages |= set(config.parts(Page))
    written = {switch.handler for table in declared(Command) for switch in table.switches}
    assert written - handlers == set()
    assert declared(Page) == pages == set(config.every_part(Page))


@pytest.mark.parametrize("rulesets", ["v20", "tokens"])
def test_only_two_engines_may_give_a_switch_one_name(game, rulesets):
    game.house_rules(f"rulesets: {rulesets}")
    names = Counter(
        (table.name, name)
        for table in set(config.parts(Command))
        for switch in table.switches
        for name in switch.names
    )
    assert [name for name, count in names.items() if count > 1] == []


@pytest.mark.parametrize(
    ("rulesets", "engines"), [("v20", 1), ("[tokens, groups]", 1), ("[tokens, v20]", 2)]
)
def test_the_house_rules_choose_the_engines(game, rulesets, engines):
    game.house_rules(f"rulesets: {rulesets}")
    assert len(config.parts(Engine)) == engines
    assert ("+domain" in [each.name for each in catalog.commands()]) == ("v20" in rulesets)
