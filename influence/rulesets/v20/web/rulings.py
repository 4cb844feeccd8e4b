"""The rulings that the desk offers on one order. Each field is named by its ruling's keyword."""

from django.forms import Field

from influence.cycles.windows.services.cases import Case
from influence.rulesets.v20.rules import pools
from influence.rulesets.v20.rules.actions import TABLE
from influence.rulesets.v20.rules.rulings import RULINGS
from influence.rulesets.v20.services import loading, plans
from influence.web import fields
from influence.web.pages import panel
from influence.web.visits import Visit


@panel("desk")
def rulings(visit: Visit, case: Case) -> dict[str, Field]:
    order, given = plans.ruled(case.order), plans.given(case.order)
    public, secret = loading.public_and_secret_names()
    known = [*public.targets(), *secret]
    # An asset that has since gone is offered every ruling.
    world = loading.holdings(case.order.character_id, visit.actor.now)
    asset = world.assets.get(order.asset)
    suggested = {
        "none": ["none"],
        "expertise": ["none", *([*asset.expertise, *asset.specialties.values()] if asset else ())],
        "places": ["none", *(each.label for each in known if each.kind == "place")],
        "targets": ["none", *(each.label for each in known if each.kind != "place")],
    }
    boxes = {}
    for ruling in (each for each in RULINGS if each.label and each.applies(order)):
        if asset and not ruling.suits(asset):
            continue
        key = ruling.keywords[0].replace(" ", "_")
        if key == "action" and asset:
            able = {each: TABLE[each].title for each in pools.actions_of(asset, world.rules)}
            boxes[key] = fields.choice(ruling.label, able, blank="As it is")
        elif ruling.among is None:
            among = suggested.get(ruling.suggests, ())
            boxes[key] = fields.line(ruling.label, required=False, among=among)
        elif len(list(choices := ruling.among(given))) > 1:
            boxes[key] = fields.choice(ruling.label, choices, blank="As it is")
    next(iter(boxes.values())).widget.attrs["data-key"] = "r"
    return boxes
