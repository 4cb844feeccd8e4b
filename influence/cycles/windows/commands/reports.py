"""+influence: what every ruleset's players can read."""

from influence.core.actor import Actor
from influence.core.dispatch import Command
from influence.cycles.windows.commands.arguments import cycle_number, name_and_number
from influence.cycles.windows.screens import reports as screens
from influence.cycles.windows.services import queries, reports
from influence.text import arguments
from influence.text.screens import Screen

INFLUENCE = Command("+influence")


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


@INFLUENCE.switch("query", "dispute")
def query(actor: Actor, typed: str) -> Screen:
    """+influence/query [<order>][@<cycle>]=<text>

    Asks the storytellers about a published result. Give the order's number or asset, and they see
    it beside your question; or leave that out to ask about the whole report.

    Example: +influence/query 1=Should Jace's expertise have counted?
    """
    which, equals, text = typed.partition("=")
    which, text = (which, text) if equals else ("", typed)
    which, cycle = arguments.split_optional(which, "@")
    text = arguments.required(text, "Give an order, an equals sign, and your question.")
    return screens.queried(queries.ask(actor, cycle_number(cycle), which, text))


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
