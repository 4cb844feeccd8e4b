"""+cycle: the storyteller's wider views, and words beyond a single order."""

import re

from influence.core.actor import Actor, Role
from influence.core.dispatch import Command
from influence.cycles.windows.commands.arguments import cycle_number, name_and_page
from influence.cycles.windows.models import Cycle
from influence.cycles.windows.screens import chronicle as chronicle_screens
from influence.cycles.windows.screens import desk as screens
from influence.cycles.windows.screens.amending import history
from influence.cycles.windows.services import (
    amending,
    answers,
    background,
    chronicle,
    drafts,
    oversight,
)
from influence.text import arguments
from influence.text.screens import Fields, Quote, Screen, Span, Text, reply

CYCLE = Command("+cycle")


@CYCLE.switch("conflicts", role=Role.STORYTELLER)
def conflicts(actor: Actor, typed: str) -> Screen:
    """+cycle/conflicts [<name>] [<page>]

    Shows who is moving against whom, and who stands guard.

    Example: +cycle/conflicts
    Example: +cycle/conflicts Gina
    """
    about, page = name_and_page(typed)
    cycle, found = oversight.conflicts(actor, about)
    return screens.conflicts(cycle, found, page, f"+cycle/conflicts {about}".strip())


@CYCLE.switch("story", role=Role.STORYTELLER)
def story(actor: Actor, typed: str) -> Screen:
    """+cycle/story <character> [<page>]

    Tells a character's story from the first published cycle on: what they did, what they were told,
    and what others aimed at them, noticed or not.

    Example: +cycle/story Mack
    """
    name, page = name_and_page(typed)
    name = arguments.required(name, "Say whose story.")
    return chronicle_screens.story(chronicle.story(actor, name, page))


@CYCLE.switch("search", "find", role=Role.STORYTELLER)
def search(actor: Actor, typed: str) -> Screen:
    """+cycle/search <words>

    Finds the orders, answers, news, plot notes and characters' notes that hold all of these words,
    newest first.

    Example: +cycle/search man in grey
    """
    words = arguments.required(typed, "Say what to look for.")
    return chronicle_screens.found(chronicle.search(actor, words))


@CYCLE.switch("tell", role=Role.STORYTELLER)
def tell(actor: Actor, typed: str) -> Screen:
    """+cycle/tell <character>[@<cycle>]=<text>

    Adds an entry to anyone's report, such as a bystander's. It goes out when the cycle is
    published, or at once if it has been.

    Example: +cycle/tell Gina=Your doorman mentions a car that idled outside all night.
    """
    who, text = arguments.split(typed, "=", "Give a character, an equals sign, and the text.")
    name, number = arguments.split_optional(who, "@")
    name = arguments.required(name, "Say whose report.")
    cycle, reader = answers.add_entry(actor, name, text, cycle_number(number))
    assert reader is not None
    return reply(f"Added to {reader.name}'s report for {cycle}. {_when(cycle)}", Quote(text))


@CYCLE.switch("news", role=Role.STORYTELLER)
def news(actor: Actor, typed: str) -> Screen:
    """+cycle/news [@<cycle>=]<text>

    Adds to the city's news, which everyone can read. It goes out when the cycle is published, or
    at once if it has been.

    Example: +cycle/news A warehouse burned on the Ship Channel last night.
    """
    has_a_cycle = re.match(r"@ ?(?:cycle ?)?#?[0-9]", typed, re.IGNORECASE)
    number, text = arguments.split_optional(typed, "=") if has_a_cycle else ("", typed)
    cycle, _ = answers.add_entry(actor, None, text.removeprefix("="), cycle_number(number))
    return reply(f"Added to the public news for {cycle}. {_when(cycle)}", Quote(text))


@CYCLE.switch("untell", "unnews", role=Role.STORYTELLER)
def untell(actor: Actor, typed: str) -> Screen:
    """+cycle/untell [<character>]

    Takes back the latest unpublished entry in a report, or with no name in the news.

    Example: +cycle/untell Gina
    """
    cycle, entry = answers.remove_entry(actor, typed or None)
    return reply(f"Taken out of {cycle}:", Quote(entry.text))


@CYCLE.switch("plot", role=Role.STORYTELLER)
def plot(actor: Actor, typed: str) -> Screen:
    """+cycle/plot <name>[=<text>]

    Reads or adds to the storytellers' private notes on a character, place or organisation. They
    show with every order aimed there, in this cycle and later ones. The text "clear" removes yours,
    or for staff everyone's.

    Example: +cycle/plot Gina=She is hiding her sire in the wine cellar.
    """
    name, text = arguments.split_optional(typed, "=")
    name = arguments.required(name, "Say about whom or where.")
    if text.lower() == "clear":
        label, notes = answers.clear_plot(actor, name)
        return reply(f"Removed from the plot notes on {label}:", *screens.plot_notes(notes))
    label, notes = answers.plot(actor, name, text or None)
    blocks = list(screens.plot_notes(notes)) or [Text("There are none.")]
    return Screen(blocks, f"Plot notes on {label}, for storytellers only")


@CYCLE.switch("verify", role=Role.STORYTELLER)
def verify(actor: Actor, typed: str) -> Screen:
    """+cycle/verify [<cycle>]

    Replays a whole cycle from its snapshot, orders and seeds, and compares that with what is
    stored. It lists any amendments.

    Example: +cycle/verify
    """
    cycle = drafts.to_replay(actor, cycle_number(typed))
    amendments = history(amending.applied(actor, cycle))
    if background.is_needed(cycle):
        background.replay(actor, cycle)
        return reply(f"Replaying {cycle}. You will be told when that is done.", *amendments)
    replay = drafts.replay(actor, cycle.number)
    checks = replay.checks
    rows = [(what, Span("yes", "good") if ok else Span("NO", "bad")) for what, ok in checks.items()]
    alarm = "" if all(checks.values()) else Text("The stored cycle has been altered.", "bad")
    old = "An earlier release stored its reports as words, so only who has one is compared."
    return reply(f"Replayed {cycle}.", Fields(rows), alarm, old * replay.in_words, *amendments)


def _when(cycle: Cycle) -> str:
    return "It can be read now." if cycle.is_published else "It goes out when that is published."
