"""+influence: giving orders, and reading what came of them."""

from influence.core import config
from influence.core.actor import Actor, Role
from influence.core.dispatch import Command
from influence.cycles.ledger import (
    journals,
    lessons,
    orders,
    questions,
    screens,
    undoing,
    weeks,
)
from influence.cycles.ledger.rulesets import Chosen
from influence.cycles.windows.commands.arguments import name_and_number, name_and_page
from influence.text import arguments, names
from influence.text.screens import Screen, reply

INFLUENCE = Command(
    "+influence",
    "Give your orders, and read what came of them. +influence/verbs lists what you can do, and the "
    "topics that teach the rules.",
    explain=lessons.explained,
    reword=orders.verb_as_a_switch,
    basics=("", "verbs", "add", "odds", "choose", "report", "staff"),
)


@INFLUENCE.switch("")
def dashboard(actor: Actor, typed: str) -> Screen:
    """+influence

    Shows what you hold, what is under way, and any choice that waits for you. A storyteller can
    add a character's name.

    Example: +influence
    """
    whose, parts = orders.sheets(actor, typed)
    return screens.dashboard(whose, parts, questions.asked_of(actor) if whose == actor.name else ())


@INFLUENCE.switch("sheet")
def sheet(actor: Actor, typed: str) -> Screen:
    """+influence/sheet [<character>]

    Shows the ratings that these rules use, and what you hold. A storyteller can add a name.

    Example: +influence/sheet
    """
    whose, parts = orders.sheets(actor, typed, with_ratings=True)
    return screens.holdings(f"{whose}'s sheet", parts)


@INFLUENCE.switch("undo")
def undo(actor: Actor, typed: str) -> Screen:
    """+influence/undo [<ruleset>]

    Takes back your latest order, if it has rolled no dice and no other player has been told of it.
    You have an hour, or until the game's clock next turns. The ruleset's name is needed only if you
    also have orders in a window.

    Example: +influence/undo
    """
    return screens.undone(*undoing.undo_own(actor))


@INFLUENCE.switch("add", "order")
def add(actor: Actor, typed: str) -> Screen:
    """+influence/add <verb> <details>[: <text>]

    Gives an order. +influence/verbs lists the verbs.

    Example: +influence/add requisition Guild/Resources 2: Wagons for the road north.
    """
    return Screen(orders.give(actor, orders.read(actor, typed)))


@INFLUENCE.switch("odds", "preview")
def odds(actor: Actor, typed: str) -> Screen:
    """+influence/odds <verb> <details>

    Shows an order's cost and exact chances. It changes nothing, and rolls nothing.

    Example: +influence/odds requisition Guild/Artifact 2
    """
    return Screen(
        orders.preview(actor, orders.read(actor, typed)), "A preview: nothing has been done"
    )


@INFLUENCE.switch("verbs")
def verbs(actor: Actor, typed: str) -> Screen:
    """+influence/verbs [<verb or topic>]

    Lists the verbs that orders can use and the topics that teach the rules, or explains one.
    +influence/help <verb or topic> does that too.

    Example: +influence/verbs
    """
    if not typed:
        return lessons.index(actor.role)
    return lessons.explain(actor.role, typed)


@INFLUENCE.switch("choose")
def choose(actor: Actor, typed: str) -> Screen:
    """+influence/choose [<n>=]<choice>

    Answers a question that the rules have put to you. +influence lists them.

    Example: +influence/choose 1=stake
    """
    number, _, choice = typed.rpartition("=")
    chosen, outcome = questions.choose(
        actor, number, arguments.required(choice, "Say what you choose.")
    )
    return reply(f"You choose {chosen}.", *outcome)


@INFLUENCE.switch("report", "reports", "results", "log")
def report(actor: Actor, typed: str) -> Screen:
    """+influence/report [<ruleset>] [<page>]

    Shows the latest of what has come of your orders, and what has happened to you.

    Example: +influence/report
    """
    return _journal(actor, typed, "report", f"{actor.name}'s report")


@INFLUENCE.switch("news")
def news(actor: Actor, typed: str) -> Screen:
    """+influence/news [<ruleset>] [<page>]

    Shows what everyone has heard.

    Example: +influence/news
    """
    return _journal(actor, typed, "news", "The news")


@INFLUENCE.switch("verify")
def verify(actor: Actor, typed: str) -> Screen:
    """+influence/verify [week <weeks ago>]

    Checks that your dice were fair. It shows this week's hash and your receipts, and for an
    earlier week recomputes your rolls from its seed.

    Example: +influence/verify
    """
    ago = name_and_number(typed)[1] or 0
    return screens.proof(weeks.proof(actor, ago), f"+influence/verify week {ago + 1}")


@INFLUENCE.switch("staff", role=Role.STORYTELLER)
def staff(actor: Actor, typed: str) -> Screen:
    """+influence/staff <verb> <details>[: <text>]

    Gives one of a storyteller's verbs, which +influence/verbs lists. It is logged.

    Example: +influence/staff rarity Guild/Manse rare
    """
    actor.require(Role.STORYTELLER)
    return Screen(orders.give(actor, orders.read(actor, typed, for_staff=True)))


def _journal(actor: Actor, typed: str, switch: str, title: str) -> Screen:
    name, page = name_and_page(typed)
    keys = [game.key for game in config.parts(Chosen)]
    key = names.pick_name(name, keys, "This game has no ruleset") if name else ""
    entries, more = journals.page(actor, key, page, news=switch == "news")
    named = keys[0] if len(keys) == 1 else key  # beside windows, a bare number would mean a cycle
    older = " ".join(filter(None, (f"+influence/{switch}", named, str(page + 1))))
    return screens.report(title, entries, older if more else "")
