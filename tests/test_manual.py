"""The manual's own code, run word for word: today's, and the last release's."""

import re
import sys
from pathlib import Path
from pkgutil import resolve_name
from types import ModuleType, SimpleNamespace

import pytest

from influence import api, signals
from tests.host.conftest import create_character, play
from tests.test_api import FORM, TITLE, ann, committed, sam

__all__ = ["ann", "committed", "create_character", "play", "sam"]

ROOT = Path(__file__).parents[1]
RELEASED = (ROOT / "tests/manual-0.2.0.txt").read_text()
TODAY = "".join((ROOT / f"docs/{page}.md").read_text() for page in ("api", "writing-a-ruleset"))


@pytest.fixture(params=[RELEASED, TODAY], ids=["released", "today"])
def example(request, monkeypatch):
    """Runs the example that holds these words, and returns it as a module."""

    def run(words, *, as_function=False, **given):
        blocks = re.findall(r"```python\n(.*?)```", request.param, re.S)
        source = next(block for block in blocks if words in block)
        if as_function:
            source = "def func(self, title, text):\n" + re.sub(r"(?m)^", "    ", source)
            source += "\n    return 'left to the host'"
        module = ModuleType(f"example_{request.param_index}_{words.split()[-1].lower()}")
        monkeypatch.setitem(sys.modules, module.__name__, module)
        vars(module).update(given)
        exec(source, vars(module))
        return module

    return run


def test_every_released_path_can_be_imported():
    paths = re.findall(r"^`([\w.]+)`$", RELEASED, re.MULTILINE)
    assert len(paths) > 10
    for path in paths:
        resolve_name(path)


def test_a_form_is_taken_and_thanked_for(example, ann, committed):
    func, thank = example("submit_form", as_function=True).func, example("def thank").thank
    command = SimpleNamespace(caller=ann.puppet, session=ann.session)
    assert func(command, "A haven", "May I?") == "left to the host"
    with committed():
        assert func(command, TITLE, FORM) is None
    signals.submitted.disconnect(thank)
    assert "The city has your orders for cycle 1." in ann.heard()


def test_a_sheet_adapter_is_read(example, ann, settings):
    settings.INFLUENCE_SHEETS = f"{example('class FlatSheets').__name__}.FlatSheets"
    ann.puppet.db.sheet = {"Wits": 4}
    assert api.ratings(ann.puppet) == {"Contacts": 2, "Wits": 4}


def test_the_mixin_runs_a_line(example, ann):
    """A real base class would leave a model called Character registered for later tests."""
    handler = example("class Character", DefaultCharacter=object).Character.influence.fget(
        ann.puppet
    )
    assert handler.record.name == "Ann"
    assert not handler.run("+note/add Plan=Wait.").refused


def test_the_ruleset_is_played(example, game):
    game.house_rules(f"rulesets: {{{example('RULESET').__name__}.RULESET: {{most: 1}}}}")
    player = game["Ann"]
    game.staff.does("+influence/set Ann/Charisma=3")
    game.script([9, 9, 2])
    player.does("+influence/add beg: A seat at the opera.")
    player.cannot("+influence/add beg")
    game.wait(days=7)
    game.tick()
    assert "A seat at the opera." in game.storyteller.does("+cycle/next")
    assert "Favours left: 1" in player.does("+influence")
