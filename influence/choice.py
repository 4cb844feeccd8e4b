"""The rulesets that come with the plugin, and reading the files that choose among them.

This is the half of `install.py` that needs no Django, for `adjudicate` and the start of `demo`.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any

from influence.core.houserules import GameRules
from influence.cycles.ledger.rulesets import Chosen
from influence.cycles.seam import Ruleset
from influence.errors import Refusal
from influence.rulesets.v20.rules.worldfile.format import V20Format
from influence.text.documents import check_document
from influence.text.names import did_you_mean, fold, quoted
from influence.text.words import listed
from influence.text.yamlfiles import read_yaml
from influence.worldfile.contents import Format, GameFile
from influence.worldfile.faults import Faults
from influence.worldfile.schema import GameDocument


# Each is imported only once it is chosen, since together they would slow every shell command.
def _backing() -> Ruleset[Any]:
    from influence.rulesets.backing.rules import RULESET

    return RULESET


def _periphery() -> Ruleset[Any]:
    from influence.rulesets.periphery.rules import RULESET

    return RULESET


def _tokens() -> Ruleset[Any]:
    from influence.rulesets.tokens.rules import RULESET

    return RULESET


def _groups() -> Ruleset[Any]:
    from influence.rulesets.groups.rules import RULESET

    return RULESET


LEDGER: dict[str, Callable[[], Ruleset[Any]]] = {
    "backing": _backing,
    "periphery": _periphery,
    "tokens": _tokens,
    "groups": _groups,
}
WINDOWED: dict[str, Format] = {"v20": V20Format()}
DEFAULT = "v20"


@dataclass(frozen=True)
class Choice:
    """`key` is the windowed ruleset's. With none, the default one lends its sheets and files."""

    rules: GameRules
    key: str
    has_windows: bool
    ledger: tuple[Chosen, ...]

    @property
    def format(self) -> Format:
        return WINDOWED[self.key]

    def world(self, document: GameDocument, faults: Faults, *, strict: bool) -> GameFile:
        traits = [trait for game in self.ledger for trait in game.traits]
        return self.format.read(document, self.rules, faults, traits, strict=strict)


def read(house_rules: Any, source: str, within: str = "") -> Choice:
    """Raises Refusal for a wrong name or number."""
    only_names = {"rulesets": _key(house_rules, "rulesets")}
    named = check_document(only_names, GameRules, source, within).rulesets or {DEFAULT: None}
    windowed = {fold(name): changes for name, changes in named.items() if fold(name) in WINDOWED}
    key = next(iter(windowed), DEFAULT)
    if len(windowed) > 1:
        raise Refusal(f"{source}: {listed(windowed)} cannot share the windows. Keep one.")
    if windowed.get(key):
        raise Refusal(f"{source}: rulesets/{key} takes no keys. Put its settings at the top.")
    rules = check_document(house_rules, WINDOWED[key].settings, source, within)
    ledger: dict[str, Chosen] = {}
    for name in (name for name in named if fold(name) not in WINDOWED):
        ruleset = LEDGER[fold(name)]() if fold(name) in LEDGER else _games_own(name, source)
        if ruleset.key in (*ledger, *WINDOWED):
            raise Refusal(f"{source}: two rulesets are called {ruleset.key}. Keep one.")
        ledger[ruleset.key] = Chosen(ruleset, ruleset.numbers(named[name], source))
    return Choice(rules, key, bool(windowed), tuple(ledger.values()))


def read_world(path: Path, *, pinned_dice: bool = False) -> GameFile:
    """Reads a world file that stands alone, and refuses it if it breaks any of its rules."""
    chosen, document = read_document(path, pinned_dice=pinned_dice)
    return chosen.world(document, Faults(str(path)), strict=True)


def read_document(
    path: Path, game: Choice | None = None, *, pinned_dice: bool = False
) -> tuple[Choice, GameDocument]:
    """Checks a world file's keys: under its own house rules, or if it has none the `game`'s."""
    content = _content(Path(path))
    own = _key(content, "rules")
    chosen = game if game and own is None else read(own, str(path), "rules")
    document = check_document(content, chosen.format.schema, str(path))
    if document.dice and not pinned_dice:
        raise Refusal(f"{path} pins its dice, which a live game never does. Remove the dice key.")
    return chosen, document


def _content(path: Path) -> Any:
    """A file under another suffix, such as .json, is taken if it reads as a world file."""
    if path.suffix.lower() in (".yaml", ".yml") or not path.is_file():
        return read_yaml(path)
    with suppress(Refusal):
        if isinstance(content := read_yaml(path), dict) and _key(content, "characters") is not None:
            return content
    raise Refusal(
        f"{path} is not in a format that we take. Give a world file in YAML (.yaml), or to "
        "`influence import` a roster saved from a spreadsheet (.csv or .tsv).",
        code="format",
    )


def _key(content: Any, wanted: str) -> Any:
    """Looks ahead at the key that decides which schema a file has."""
    items = content.items() if isinstance(content, dict) else ()
    return next((value for key, value in items if fold(str(key)) == wanted), None)


def _games_own(name: str, source: str) -> Ruleset[Any]:
    module, _, attribute = name.rpartition(".")
    if not module:
        known = (*WINDOWED, *LEDGER)
        advice = did_you_mean(name, known) or f" Choose {listed(known, 'or')}, or an import path."
        raise Refusal(f"{source}: rulesets: there is no ruleset {quoted(name)}.{advice}")
    try:
        ruleset = getattr(import_module(module), attribute)
    except (ImportError, AttributeError) as error:
        raise Refusal(
            f"{source}: rulesets: cannot import {name} ({error}). Check the path."
        ) from None
    if not isinstance(ruleset, Ruleset):
        raise Refusal(f"{source}: rulesets: {name} is not an influence.cycles.seam.Ruleset.")
    return ruleset
