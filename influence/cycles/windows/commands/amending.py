"""+cycle/amend and /settle, which change a published cycle."""

from influence.core.actor import Actor, Role
from influence.core.dispatch import Command
from influence.cycles.windows.screens import amending as screens
from influence.cycles.windows.services import amending, scenes
from influence.text import arguments
from influence.text.screens import Screen, reply

CYCLE = Command("+cycle")


@CYCLE.switch("amend", "correct", role=Role.STAFF)
def amend(actor: Actor, typed: str) -> Screen:
    """+cycle/amend <character>/<asset>[@<cycle>]=<ruling>
    +cycle/amend confirm|cancel

    Corrects a published cycle, after showing all that would change. It takes any ruling that
    /rule does, and means the latest published cycle unless you add @. Any ruling revives a lapsed
    order; "clear" revives it as it was given.

    The same faces are recounted. Confirming applies the difference in harm and dossiers, and
    reissues each report that changes. Later published cycles are not rolled again.

    Example: +cycle/amend Mack/Jace@1=difficulty 4
    Example: +cycle/amend cancel
    """
    if typed.lower() in ("confirm", "yes"):
        difference, applied = amending.confirm(actor)
        return screens.done(difference) if applied else screens.preview(difference, moved_on=True)
    if typed.lower() in ("cancel", "no"):
        return reply("Dropped it." if amending.cancel(actor) else "No amendment was waiting.")
    missing = "Give a published order, an equals sign, and the ruling."
    return screens.preview(amending.propose(actor, *arguments.split(typed, "=", missing)))


@CYCLE.switch("settle", "scenes", role=Role.STORYTELLER)
def settle(actor: Actor, typed: str) -> Screen:
    """+cycle/settle [<character>/<asset>[@<cycle>]=<outcome>[: <text>]]

    Lists the orders that are held for a live scene, or says what came of one. The outcome is
    succeeds [<grade>], fails, or roll to let its dice decide. Any harm counts at once, the text
    goes into the report, and the scene's requests close.

    Example: +cycle/settle
    """
    if not typed:
        return screens.held(scenes.waiting(actor))
    address, rest = arguments.split(typed, "=", "Give the order, an equals sign, and the outcome.")
    outcome, text = arguments.split_optional(rest, ":")
    return screens.settled(amending.settle(actor, address, outcome, text))
