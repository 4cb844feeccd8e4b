"""The storytellers' page of secret NPCs and organisations, and of factions' orders."""

from influence.characters import services as characters
from influence.core.actor import Role
from influence.cycles.windows.services import cycles, history
from influence.npcs import services as npcs
from influence.rulesets.v20.screens import factions as screens
from influence.rulesets.v20.services import factions, hiding, loading, organisations, sheets
from influence.text.marks import mention
from influence.text.screens import Screen
from influence.web import fields
from influence.web.forms import Form
from influence.web.pages import STORY, View, page
from influence.web.parts import Card, cards
from influence.web.visits import Visit


@page("desk/factions/", "+npc", role=Role.STORYTELLER, menu=(STORY, 33, "Factions"))
def faction_desk(visit: Visit) -> View:
    knowers = hiding.who_knows(visit.actor)
    secret = [each.label for each in knowers]
    every = [npc.name for npc in npcs.everyone(visit.actor)]
    every += sorted(group.name for group in loading.organisations().values())
    public = [name for name in every if name not in secret]
    has_a_past = len(history.every_cycle()) > 1
    return cards(
        "Factions",
        Card("Secret NPCs and organisations", screens.secrets(knowers).blocks),
        _repeating(visit, every) if every and has_a_past else None,
        _revealing(visit, secret) if secret else None,
        _adding(visit),
        _hiding(visit, public) if public else None,
        lede="To a player who has not learned of it, a secret name is like any made-up name. "
        f"To give an NPC new orders, open it under {mention('+npc')}, and act as it.",
    )


faction_desk.stands_for({"+npc/reveal": "Factions", "+npc/orders": "Factions"})


def _repeating(visit: Visit, names: list[str]) -> Form:
    def repeat(faction: str) -> Screen:
        return screens.ordered(*factions.repeat(visit.actor, faction))

    return Form(
        visit,
        "repeat",
        "Repeat its last orders",
        repeat,
        {"faction": fields.choice("NPC or organisation", names)},
        showing=cycles.the_open_one().number,
        title="A faction's orders",
    )


def _revealing(visit: Visit, secret: list[str]) -> Form:
    def tell(name: str, to: str) -> Screen:
        return screens.revealed(*hiding.reveal_to(visit.actor, name, [to]))

    def publish(name: str, to: str) -> Screen:
        return screens.revealed(hiding.set_secret(visit.actor, name, secret=False))

    boxes = {
        "name": fields.choice("Secret", secret),
        "to": fields.choice("Who learns of it", characters.in_play(visit.actor)),
    }
    form = Form(visit, "tell", "Tell them", tell, boxes, showing=None, title="Reveal one")
    asked = "Let every player see this name?"
    return form.also("public", "Make it public", publish, confirm=asked, lenient=True)


def _adding(visit: Visit) -> Form:
    def npc(name: str) -> str:
        return f"{sheets.create_npc(visit.actor, name, secret=True).name} is now a secret NPC."

    def group(name: str) -> str:
        made = organisations.found(visit.actor, name, (), secret=True)
        return f"{made} is now a secret organisation."

    box = {"name": fields.line("Name")}
    form = Form(visit, "npc", "A secret NPC", npc, box, showing=None, title="Make one")
    return form.also("organisation", "A secret organisation", group)


def _hiding(visit: Visit, public: list[str]) -> Form:
    def hide(name: str) -> Screen:
        return screens.hidden(hiding.set_secret(visit.actor, name, secret=True))

    box = {"name": fields.choice("Public NPC or organisation", public)}
    return Form(visit, "hide", "Make it secret", hide, box, showing=None, title="Hide one")
