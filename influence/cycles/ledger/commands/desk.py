"""+cycle: the clocks, and the storytellers' desk."""

from influence.core.actor import Actor, Role
from influence.core.dispatch import Command
from influence.cycles.ledger import oversight, questions, screens, turns, undoing
from influence.cycles.windows.commands.arguments import name_and_page
from influence.text import arguments
from influence.text.screens import Screen, reply

CYCLE = Command(
    "+cycle",
    "The game's clocks, and the storytellers' desk.",
    basics=("", "queue", "next", "answer", "conflicts", "undo"),
)


@CYCLE.switch("", "dates", "status")
def dates(actor: Actor, typed: str) -> Screen:
    """+cycle

    Shows when the day, week or month next turns.

    Example: +cycle
    """
    return screens.calendar(turns.next_ticks(actor.now), actor.now)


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
    shown = screens.question(row, questions.plot_notes(actor, row))
    return Screen(list(shown), f"Question ?{row.tag} ({row.ruleset})")


@CYCLE.switch("answer", "rule", role=Role.STORYTELLER)
def answer(actor: Actor, typed: str) -> Screen:
    """+cycle/answer ?<question>=<answer>

    Answers a question, with one of its choices or in your own words, and shows the next.

    Example: +cycle/answer ?k3fa7=uncommon
    """
    tag, text = arguments.split(
        typed,
        "=" if "=" in typed else " ",
        "Give the question's tag, an equals sign, and your answer.",
    )
    outcome, following = questions.answer_and_look(actor, tag, text)
    notes = questions.plot_notes(actor, following) if following else []
    return screens.answered(tag, outcome, following, notes)


@CYCLE.switch("paste", role=Role.STORYTELLER)
def paste(actor: Actor, typed: str) -> Screen:
    """+cycle/paste ?<question>

    Takes an answer over many lines, up to one that holds only a dot.

    Example: +cycle/paste ?k3fa7
    """
    return questions.begin_pasting(actor, typed)


@CYCLE.switch("conflicts", role=Role.STORYTELLER)
def conflicts(actor: Actor, typed: str) -> Screen:
    """+cycle/conflicts [<name>] [<page>]

    Shows who is moving against whom.

    Example: +cycle/conflicts
    """
    about, page = name_and_page(typed)
    again = f"+cycle/conflicts {about}".strip()
    return screens.conflicts(oversight.conflicts(actor, about), page, again)


@CYCLE.switch("undo", "turns", role=Role.STORYTELLER)
def undo(actor: Actor, typed: str) -> Screen:
    """+cycle/undo [<character>] [<page>]
    +cycle/undo !<turn>

    Lists the latest orders and answers, or undoes one. If a later turn depends on it, that must be
    undone first. Those who were told of it are told that it is undone.

    Any dice that it rolled are used again for their roller's next roll, so this is no reroll.

    Example: +cycle/undo
    """
    if typed.startswith("!"):
        return screens.undone(undoing.undo(actor, typed))
    name, page = name_and_page(typed)
    found, more = undoing.recent(actor, name, page)
    older = " ".join(filter(None, ("+cycle/undo", name, str(page + 1))))
    return screens.past_turns(found, older if more else "")
