"""A world file once it has been read, and what a windowed ruleset says about reading one. Pure."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from influence.core.houserules import GameRules
from influence.errors import Refusal
from influence.text.screens import Screen
from influence.worldfile.faults import Faults
from influence.worldfile.schema import GameDocument


@dataclass(frozen=True)
class GameFile:
    source: str
    rules: GameRules
    document: GameDocument

    @property
    def needs_window(self) -> bool:
        """Whether it holds orders, or anything else that belongs to an open window."""
        return bool(self.document.entries)

    @property
    def logins(self) -> list[str]:
        people = self.document.characters.items()
        return [name for name, each in people if not each.npc and each.status != "retired"]

    @property
    def rules_text(self) -> str:
        """The file's house rules, written out as a house-rules file."""
        return yaml.safe_dump(self.document.rules or {}, sort_keys=False)


class Format:
    """A windowed ruleset's house rules and world files. The defaults add nothing to the core's."""

    settings: type[GameRules] = GameRules
    schema: type[GameDocument] = GameDocument
    sample = ""  # the name of its demo's file in world/, if that is not the ruleset's own

    def read(
        self, document: Any, rules: Any, faults: Faults, traits: Sequence[str], *, strict: bool
    ) -> GameFile:
        """`traits` are the ledger rulesets'. Unless `strict`, the game will check the orders."""
        faults.distinct("characters", document.characters)
        faults.stop_if_any()
        return GameFile(faults.source, rules, document)

    def read_roster(self, path: Path, rules: Any, encoding: str) -> tuple[GameDocument, Faults]:
        raise Refusal("This game's rules have no rosters. Import a world file.")

    def adjudicate(self, file: Any, seed: str) -> tuple[dict[str, Any], Screen]:
        """Rolls a file's orders. Returns a summary for programs, and an account for people."""
        raise Refusal("These rules can be rolled only in a game. Try `influence demo --world`.")
