"""+cycle/city."""

from influence.core.actor import Actor, Role
from influence.core.dispatch import Command
from influence.rulesets.v20.screens import overview as screens
from influence.rulesets.v20.services import overview
from influence.text.screens import Screen

CYCLE = Command("+cycle")


@CYCLE.switch("city", role=Role.STORYTELLER)
def city(actor: Actor, typed: str) -> Screen:
    """+cycle/city [<area>]

    Shows who holds what in each area, how that has moved over the last five cycles, who is out of
    action, and how the projects stand.

    Example: +cycle/city
    Example: +cycle/city Underworld
    """
    return screens.overview(overview.of_city(actor, typed))
