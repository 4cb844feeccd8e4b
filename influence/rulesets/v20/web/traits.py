"""Setting traits and making NPCs, in any game that keeps its sheets with V20's."""

from typing import Any

from influence.characters.models import Character
from influence.cycles import engines
from influence.host import options
from influence.rulesets.v20.services import sheets
from influence.text.screens import Screen, Text, reply
from influence.text.words import listed
from influence.web import fields
from influence.web.forms import Form
from influence.web.pages import Go, address, panel
from influence.web.views.people import people, person, whose
from influence.web.visits import Visit

people.stands_for({"+influence/set": "Characters"})
person.stands_for({"+influence/set": "Set a trait"}, whose)


@panel("person")
def setting(visit: Visit, who: Character) -> dict[str, Any]:
    def rate(trait: str, dots: int, specialty: str) -> Screen:
        rating = f"{dots} ({specialty})" if specialty else str(dots)
        _, changes, misfits = sheets.set_traits(visit.actor, who.name, [(trait, rating)])
        done = Text(f"{who.name}: {listed(changes)}.", "good")
        return reply(done, *(Text(each, "warn") for each in misfits))

    boxes = {
        "trait": fields.line("Trait", among=sorted({*engines.traits(), *who.traits})),
        "dots": fields.number("Rating", 0, None),
        "specialty": fields.line("Specialty, if any", required=False),
    }
    form = Form(
        visit, "set", "Set it", rate, boxes, about=who.name, showing=None, title="Set a trait"
    )
    return {"parts": [form]}


@panel("people")
def making(visit: Visit) -> dict[str, Any]:
    def make(name: str, secret: bool) -> Go:
        npc = sheets.create_npc(visit.actor, name, secret=secret)
        return Go(
            address("person", name=npc.name), reply(Text(f"{npc.name} is now an NPC.", "good"))
        )

    if options.current().is_off("+npc"):
        return {"parts": []}
    name = {"name": fields.line("Name"), "secret": fields.tick("Keep its name secret")}
    return {
        "parts": [Form(visit, "npc", "Make the NPC", make, name, showing=None, title="A new NPC")]
    }
