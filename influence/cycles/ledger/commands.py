"""+influence and +cycle for the ledger's rulesets. `joining.py` merges them with a window's."""

from influence import config
from influence.actor import Actor, Role
from influence.cycles.commands.arguments import name_and_number, name_and_page
from influence.cycles.ledger import journals, orders, questions, screens, turns, weeks
from influence.dispatch import Command
from influence.text import arguments, names
from influence.text.screens import GAP, Screen, reply

INFLUENCE = Command("+influence", "Give your orders, and read what came of them.")
CYCLE = Command("+cycle", "The game's clocks, and the storytellers' desk.")


@INFLUENCE.switch("", "sheet")
def dashboard(actor: Actor, typed: str) -> Screen:
    """+influence

    Shows what you hold, what is under way, and any choice that waits for you. A storyteller can
    add a character's name.

    Example: +influence
    """
    whose, parts = orders.sheets(actor, typed)
    return screens.dashboard(whose, parts, questions.asked_of(actor) if whose == actor.name else ())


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
    """+influence/verbs [<verb>]

    Lists the verbs that orders can use, or explains one.

    Example: +influence/verbs
    """
    offered = [
        *orders.verbs(actor.role, for_staff=False),
        *orders.verbs(actor.role, for_staff=True),
    ]
    if not typed:
        return screens.verbs(offered)
    spellings = [name for _, verb in offered for name in verb.names]
    name = names.pick_name(typed, spellings, "There is no verb", "+influence/verbs lists them.")
    blocks = [
        block for _, verb in offered if name in verb.names for block in (*verb.help.in_full(), GAP)
    ]
    return Screen(blocks[:-1], f"Help: {name}")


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


@CYCLE.switch("", "dates", "status")
def dates(actor: Actor, typed: str) -> Screen:
    """+cycle

    Shows when the day, week or month next turns.

    Example: +cycle
    """
    return screens.calendar(turns.next_ticks(actor.now), weeks.at(actor.now), actor.now)


@CYCLE.switch("queue", role=Role.STORYTELLER)
def queue(actor: Actor, typed: str) -> Screen:
    """+cycle/queue [questions] [<page>]

    Lists the questions that the rules have left to a storyteller, oldest first.

    Example: +cycle/queue
    """
    return screens.queue(questions.on_the_desk(actor), name_and_page(typed)[1])


@CYCLE.switch("next", "view", "show", role=Role.STORYTELLER)
def view(actor: Actor, typed: str) -> Screen:
    """+cycle/next
    +cycle/view ?<question>

    Shows the oldest question whole, or the one that you name.

    Example: +cycle/next
    """
    tag = typed or next((row.tag for row in questions.on_the_desk(actor)), "")
    if not tag:
        return reply("No questions are waiting.")
    row = questions.look(actor, tag)
    return Screen(list(screens.question(row)), f"Question ?{row.tag} ({row.ruleset})")


@CYCLE.switch("answer", "rule", role=Role.STORYTELLER)
def answer(actor: Actor, typed: str) -> Screen:
    """+cycle/answer ?<question>=<answer>

    Answers a question, with one of its choices or in your own words, and shows the next.

    Example: +cycle/answer ?k3fa7=uncommon
    """
    tag, text = arguments.split(
        typed, "=", "Give the question's tag, an equals sign, and your answer."
    )
    return screens.answered(tag, *questions.answer_and_look(actor, tag, text))


@CYCLE.switch("paste", role=Role.STORYTELLER)
def paste(actor: Actor, typed: str) -> Screen:
    """+cycle/paste ?<question>

    Takes an answer over many lines, up to one that holds only a dot.

    Example: +cycle/paste ?k3fa7
    """
    return questions.begin_pasting(actor, typed)


def _journal(actor: Actor, typed: str, switch: str, title: str) -> Screen:
    name, page = name_and_page(typed)
    keys = [game.key for game in config.ledger_rulesets()]
    key = names.pick_name(name, keys, "This game has no ruleset") if name else ""
    entries, more = journals.page(actor, key, page, news=switch == "news")
    named = keys[0] if len(keys) == 1 else key  # beside v20, a bare number would mean a cycle
    older = " ".join(filter(None, (f"+influence/{switch}", named, str(page + 1))))
    return screens.report(title, entries, older if more else "")
