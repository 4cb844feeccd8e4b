"""The rulings that the desk offers on one order. Each field is named by its ruling's keyword."""

from django.forms import Field

from influence.cycles.windows.services.cases import Case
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
    suggested = {
        "none": ["none"],
        "places": ["none", *(each.label for each in known if each.kind == "place")],
        "targets": ["none", *(each.label for each in known if each.kind != "place")],
    }
    boxes = {}
    for ruling in (each for each in RULINGS if each.label and each.applies(order)):
        key = ruling.keywords[0].replace(" ", "_")
        if ruling.among is None:
            among = suggested.get(ruling.suggests, ())
            boxes[key] = fields.line(ruling.label, required=False, among=among)
        elif len(list(choices := ruling.among(given))) > 1:
            boxes[key] = fields.choice(ruling.label, choices, blank="As it is")
    next(iter(boxes.values())).widget.attrs["data-key"] = "r"
    return boxes
