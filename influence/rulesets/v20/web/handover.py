"""Handing an asset to another character, on the page of corrections."""

from influence.characters import services as characters
from influence.rulesets.v20.services import handover
from influence.web import fields
from influence.web.forms import Form
from influence.web.pages import panel
from influence.web.parts import Part, barred
from influence.web.visits import Visit


@panel("corrections")
def handing_over(visit: Visit) -> dict[str, Part]:
    def give(who: str, what: str, whom: str) -> str:
        giver, asset, taker = handover.give(visit.actor, who, what, whom)
        return f"{giver.name}/{asset.name} is now {taker.name}'s, with its note as it stands."

    if "+assets" in visit.locked:
        return {}
    title = "Hand an asset to another character"
    if reason := barred(title, handover.none_closed):
        return {"give": reason}
    people = characters.in_play(visit.actor)
    boxes = {
        "who": fields.choice("From", people),
        "what": fields.line("The asset"),
        "whom": fields.choice("To", people),
    }
    return {"give": Form(visit, "give", "Hand it over", give, boxes, showing=None, title=title)}
