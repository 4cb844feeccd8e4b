"""World files and rosters, read into a world and its orders, with every fault named."""

from pathlib import Path

from influence.errors import Refusal
from influence.rulesets.v20.rules.settings import Rules
from influence.rulesets.v20.rules.worldfile.contents import WorldFile
from influence.rulesets.v20.rules.worldfile.faults import Faults
from influence.rulesets.v20.rules.worldfile.reader import world_from
from influence.rulesets.v20.rules.worldschema import WorldDocument
from influence.text.documents import check_document, read_document

__all__ = ["WorldFile", "read_world", "read_world_document", "rules_of"]


def read_world(path: Path, *, pinned_dice: bool = False) -> WorldFile:
    """A world that stands alone, under its own house rules, and breaks none of them."""
    document = read_world_document(path, pinned_dice=pinned_dice)
    return world_from(document, rules_of(document, path), Faults(str(path)), strict=True)


def read_world_document(path: Path, *, pinned_dice: bool = False) -> WorldDocument:
    document = read_document(Path(path), WorldDocument)
    if document.dice and not pinned_dice:
        raise Refusal(f"{path} pins its dice, which a live game never does. Remove the dice key.")
    return document


def rules_of(document: WorldDocument, path: Path) -> Rules:
    return check_document(document.rules, Rules, str(path), within="rules")
