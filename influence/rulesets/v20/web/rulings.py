"""The rulings that the desk offers on one order. Each field is named by its ruling's keyword."""

from django.forms import Field

from influence.cycles.windows.services.cases import Case
from influence.rulesets.v20.rules.actions import TABLE
from influence.rulesets.v20.services import loading, plans
from influence.web import fields
from influence.web.pages import panel
from influence.web.views.scenes import OUTCOMES
from influence.web.visits import Visit

_AS_IT_IS = "As it is"
_DICE = [f"{dice:+}" for dice in range(-10, 11)]


@panel("desk")
def rulings(visit: Visit, case: Case) -> dict[str, Field]:
    order, given = plans.ruled(case.order), plans.given(case.order)
    public, secret = loading.public_and_secret_names()
    known = [*public.targets(), *secret]
    places = ["none", *(each.label for each in known if each.kind == "place")]
    others = ["none", *(each.label for each in known if each.kind != "place")]
    actions = {name: action.title for name, action in TABLE.items()}
    offered = {
        "difficulty": not order.is_guard
        and fields.choice("Difficulty", range(2, 11), blank=_AS_IT_IS),
        "outcome": not order.is_guard and fields.choice("Outcome", OUTCOMES, blank=_AS_IT_IS),
        "allow": order.lent_to and fields.choice("Allow the help", ["yes", "no"], blank=_AS_IT_IS),
        "modifier": fields.choice("Modifier", _DICE, blank=_AS_IT_IS),
        "action": fields.choice("Action", actions, blank=_AS_IT_IS),
        "target": fields.line("Target", required=False, among=others),
        "at": fields.line("Place", required=False, among=places),
        "expertise": fields.line("Expertise", required=False, among=["none"]),
        "influence": given.influence
        and fields.choice("Influence dice", range(given.influence + 1), blank=_AS_IT_IS),
        "pool": fields.line("A retainer's traits", required=False),
        "target_modifier": order.spec.resisted_by
        and fields.choice("Target's modifier", _DICE, blank=_AS_IT_IS),
        "target_expertise": order.spec.is_strike
        and fields.line("Target's expertise", required=False, among=["none"]),
        "facts": order.spec.finds == "clues" and fields.line("Uncover these first", required=False),
    }
    boxes = {name: box for name, box in offered.items() if isinstance(box, Field)}
    next(iter(boxes.values())).widget.attrs["data-key"] = "r"
    return boxes
