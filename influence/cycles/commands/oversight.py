"""+cycle: the storyteller's wider views, and words beyond a single order."""

from influence.actor import Actor, Role
from influence.characters import players
from influence.cycles.commands import CYCLE
from influence.cycles.commands.arguments import cycle_number, name_and_page
from influence.cycles.models import Cycle
from influence.cycles.screens import desk as screens
from influence.cycles.services import answers, drafts, oversight
from influence.text import arguments
from influence.text.screens import Fields, Quote, Screen, Span, Text, hint, reply
from influence.text.words import listed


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
    number, text = arguments.split_optional(typed, "=") if typed.startswith("@") else ("", typed)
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


@CYCLE.switch("log", "audit", role=Role.STORYTELLER)
def log(actor: Actor, typed: str) -> Screen:
    """+cycle/log [<character>|<kind>] [<page>]

    Shows who ruled, approved, changed or read what, newest first. The kinds are rulings, answers,
    approvals, changes, reads, calendar, scenes and flags.

    Example: +cycle/log
    Example: +cycle/log rulings
    """
    about, page = name_and_page(typed)
    entries, more = oversight.log(actor, about, page)
    older = " ".join(filter(None, ("+cycle/log", about, str(page + 1))))
    return screens.log(entries, older if more else "")


@CYCLE.switch("verify", role=Role.STORYTELLER)
def verify(actor: Actor, typed: str) -> Screen:
    """+cycle/verify [<cycle>]

    Replays a whole cycle from its snapshot, orders and seeds, and compares that with what is
    stored.

    Example: +cycle/verify
    """
    replay = drafts.replay(actor, cycle_number(typed))
    checks = {
        "The seed matches its hash": replay.seed_matches,
        "Every result is the same": replay.results_match,
        "Every report is the same": replay.reports_match,
    }
    rows = [(what, Span("yes", "good") if ok else Span("NO", "bad")) for what, ok in checks.items()]
    alarm = "" if all(checks.values()) else Text("The stored cycle has been altered.", "bad")
    return reply(f"Replayed {replay.cycle}.", Fields(rows), alarm)


@CYCLE.switch("alt", "alts", role=Role.STORYTELLER)
def alt(actor: Actor, typed: str) -> Screen:
    """+cycle/alt [<character>[=<storyteller>|none]]

    Declares a character on another account to be yours, or lists yours. You then neither see nor
    rule on what is done by, against or in the way of them. Staff can declare anyone's, and
    withdraw another's with "none".

    Example: +cycle/alt
    Example: +cycle/alt Gina=Storyteller
    """
    name, player = arguments.split_optional(typed, "=")
    if not name:
        own = listed(character.name for character in players.alts(actor))
        return reply(f"Your own characters: {own}.", hint("Add one with +cycle/alt <character>."))
    character, owner = players.declare_alt(
        actor, name, "" if player.lower() == "none" else player or "me"
    )
    return reply(f"{character.name} is now {owner.name if owner else 'no one'}'s declared alt.")


def _when(cycle: Cycle) -> str:
    return "It can be read now." if cycle.is_published else "It goes out when that is published."
