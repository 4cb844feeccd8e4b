"""V20's answers to what the core asks about files."""

from typing import Any

from influence.rulesets.v20.rules.adjudication import Adjudication
from influence.rulesets.v20.rules.settings import Rules
from influence.rulesets.v20.rules.worldfile import reader, roster
from influence.rulesets.v20.rules.worldfile.contents import WorldFile
from influence.rulesets.v20.rules.worldschema import WorldDocument
from influence.text.screens import Screen
from influence.worldfile.contents import Format


class V20Format(Format):
    settings = Rules
    schema = WorldDocument
    sample = "houston"
    read = staticmethod(reader.world_from)
    read_roster = staticmethod(roster.read_roster)

    def adjudicate(self, file: WorldFile, seed: str) -> tuple[dict[str, Any], Screen]:
        result = Adjudication(file, seed)
        return result.summary(), result.account()
