"""What V20 adds to a storyteller's page for one character."""

from collections.abc import Sequence
from datetime import date
from functools import partial
from typing import Any

from influence.characters.models import Character
from influence.core.actor import Role
from influence.rulesets.v20.screens import assets as asset_screens
from influence.rulesets.v20.screens import sheets as screens
from influence.rulesets.v20.services import assets, dossiers, loading, sheets
from influence.rulesets.v20.services.sheets import Sheet
from influence.text.screens import Block, Text
from influence.text.words import listed, sentence
from influence.web import fields
from influence.web.forms import Form
from influence.web.pages import panel
from influence.web.parts import Card
from influence.web.visits import Visit

_STATES = {"ready": "Ready", "disabled": "Disabled", "destroyed": "Destroyed"}


@panel("person")
def affairs(visit: Visit, who: Character) -> dict[str, Any]:
    sheet, held = sheets.sheet(visit.actor, who.name), assets.look(visit.actor, f"{who.name}/")
    entries = dossiers.dossier(visit.actor, who.name)[1]
    known = screens.dossier(who.name, entries, loading.rules())
    return {
        "parts": [
            Card("Sheet", _facts(screens.sheet(sheet).blocks), [_setting_areas(visit, sheet)]),
            Card("Assets", _facts(asset_screens.listing(held).blocks), [_harming(visit, sheet)]),
            Card("Dossier", _facts(known.blocks), _informing(visit, who, entries)),
        ]
    }


def _facts(blocks: Sequence[Block]) -> list[Block]:
    """A screen's hints are for its own character."""
    return [each for each in blocks if not (isinstance(each, Text) and each.tone == "hint")]


def _setting_areas(visit: Visit, sheet: Sheet) -> Form | None:
    def choose(areas: list[str]) -> str:
        chosen = sheets.choose_areas(visit.actor, who.name, ", ".join(areas) or "none")[1]
        return f"{who.name}'s areas are now: {listed(chosen) or 'none'}."

    who = sheet.character
    if not who.trait("Influence") and not who.areas:
        return None
    areas = {
        "areas": fields.several("Areas of Influence", list(sheet.world.rules.areas), who.areas)
    }
    return Form(visit, "areas", "Set their areas", choose, areas, about=who.name, showing=who.areas)


def _harming(visit: Visit, sheet: Sheet) -> Form | None:
    def change(asset: str, state: str, until: date | None) -> str:
        state = f"{state} {until.isoformat()}" if until else state
        return f"{sentence(assets.set_state(visit.actor, who.name, asset, state))}. This is logged."

    who = sheet.character
    held = {each.name: each.state for each in sheet.world.assets_of(who.id) if each.state != "gone"}
    names = [*held, *["Resources"] * bool(who.resources_lost)]
    if visit.actor.role < Role.STAFF or not names:
        return None
    boxes = {
        "asset": fields.choice("Asset", names),
        "state": fields.choice("Is now", _STATES),
        "until": fields.day("Until, if not as usual", required=False),
    }
    return Form(visit, "state", "Change its state", change, boxes, about=who.name, showing=held)


def _informing(visit: Visit, who: Character, entries: list[dossiers.Entry]) -> list[Form]:
    def grant(what: str) -> str:
        return f"{who.name} now knows of {dossiers.grant(visit.actor, who.name, what)[0].label}."

    def revoke(entry: int) -> str:
        clue = dossiers.revoke(visit.actor, who.name, str(entry))[0]
        return f"{clue.label} is no longer in {who.name}'s dossier."

    labels = {number: clue.label for number, (clue, *_) in enumerate(entries, 1)}
    form = partial(Form, visit, about=who.name)
    what = {"what": fields.line("They learn of", hint="an asset's name, or a secret place")}
    forms = [form("grant", "Add to their dossier", grant, what, showing=None)]
    if labels:
        entry = {"entry": fields.choice("They forget", labels)}
        forms.append(form("revoke", "Take it out", revoke, entry, showing=labels))
    return forms
