"""+cycle: the bank of rumours."""

from influence.core.actor import Actor, Role
from influence.core.dispatch import Command
from influence.cycles.windows.commands.arguments import name_and_page
from influence.cycles.windows.screens.paging import page_of
from influence.rulesets.v20.services import rumours
from influence.text import arguments
from influence.text.marks import mention
from influence.text.screens import Quote, Screen, Span, Table, Text, reply

CYCLE = Command("+cycle")


@CYCLE.switch("rumors", "rumours", role=Role.STORYTELLER)
def bank(actor: Actor, typed: str) -> Screen:
    """+cycle/rumors [<area>|<organisation>] [<page>]

    Lists the bank of rumors. A successful rumors order draws one for each point of its grade,
    never one that its owner has heard, and then needs no answer.

    Example: +cycle/rumors
    """
    topic, page = name_and_page(typed)
    shown, more = page_of(rumours.bank(actor, topic), page, f"+cycle/rumors {topic}".strip())
    rows = [
        (
            str(each.pk),
            about,
            str(each.grade),
            "true" if each.true else Span("false", "warn"),
            each.text,
        )
        for about, each in shown
    ]
    table = Table(("", "About", "Grade", "", "Rumor"), rows)
    return Screen(
        [table if rows else Text(f"None yet. Add one with {mention('+cycle/rumor')}."), *more],
        "Rumors",
    )


@CYCLE.switch("rumor", "rumour", role=Role.STORYTELLER)
def add(actor: Actor, typed: str) -> Screen:
    """+cycle/rumor <area>|<organisation>[/<grade>][/false]=<text>

    Adds a rumor. The grade is the least that can hear it, 1 unless you say. To a player, a false
    one looks just like a true one. A cycle that is already rolled does not draw it.

    Example: +cycle/rumor Underworld/2/false=The Third Ward crews have made peace.
    """
    address, text = arguments.split(
        typed, "=", "Give an area or organisation, an equals sign, and the text."
    )
    topic, *options = (part.strip().lower() for part in address.split("/"))
    grades = [
        arguments.number_between(o, "the grade", 1, 20)
        for o in options
        if o not in ("true", "false")
    ]
    about, rumour = rumours.add(
        actor, topic, text, max(grades, default=1), true="false" not in options
    )
    truth = "true" if rumour.true else "false"
    return reply(
        f"Rumor {rumour.pk}, about {about}: {truth}, from grade {rumour.grade}.", Quote(rumour.text)
    )


@CYCLE.switch("unrumor", "unrumour", role=Role.STORYTELLER)
def retire(actor: Actor, typed: str) -> Screen:
    """+cycle/unrumor <n>

    Takes a rumor out of the bank. A cycle that is already rolled keeps it.

    Example: +cycle/unrumor 1
    """
    number = arguments.number(typed, "the rumor")
    rumours.retire(actor, number)
    return reply(f"Rumor {number} is out of the bank.")
