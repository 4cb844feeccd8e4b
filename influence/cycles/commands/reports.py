"""+influence: what every ruleset's players can read."""

from influence.actor import Actor
from influence.cycles.commands import INFLUENCE
from influence.cycles.commands.arguments import cycle_number, name_and_number
from influence.cycles.screens import reports as screens
from influence.cycles.services import reports
from influence.text.screens import Screen


@INFLUENCE.switch("report", "reports", "results")
def report(actor: Actor, typed: str) -> Screen:
    """+influence/report [<cycle>]

    Shows what came of your orders, what you noticed and what you lost. With no number, it is the
    latest published cycle. A storyteller can put a character's name first.

    Example: +influence/report
    """
    name, number = name_and_number(typed)
    if name and name.lower() not in ("me", "last", "latest", actor.name.lower()):
        return screens.report(reports.of_another(actor, name, number, preview=False))
    return screens.report(reports.own(actor, number))


@INFLUENCE.switch("news")
def news(actor: Actor, typed: str) -> Screen:
    """+influence/news [<cycle>]

    Shows what the whole city heard.

    Example: +influence/news
    """
    return screens.news(*reports.news(cycle_number(typed)))


@INFLUENCE.switch("verify")
def verify(actor: Actor, typed: str) -> Screen:
    """+influence/verify [<cycle>]

    Checks that your dice were fair. Before a cycle is published it shows the hash and receipts
    that fix them; after, it recomputes them from the seed.

    Example: +influence/verify
    """
    return screens.proof(reports.proof(actor, cycle_number(typed)))
