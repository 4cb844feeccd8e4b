"""The switches of +influence and +cycle that every game has, whichever its rulesets."""

from influence.characters import players
from influence.characters.models import Character
from influence.core import config
from influence.core.actor import Actor, Role
from influence.core.dispatch import Command
from influence.cycles import away, retracting
from influence.cycles.screens import absence_noted, absences, retracted, said
from influence.cycles.windows.commands.arguments import name_and_page
from influence.cycles.windows.screens import desk as screens
from influence.cycles.windows.services import oversight
from influence.text import arguments, times
from influence.text.arguments import UsageError
from influence.text.marks import mention
from influence.text.screens import Screen, hint, reply
from influence.text.words import listed

INFLUENCE = Command(
    "+influence",
    aliases=("+inf",),
    for_storytellers="+cycle/help has what you need to run the game.",
)
CYCLE = Command("+cycle", aliases=("+cycles",))


@INFLUENCE.switch("away", "vacation")
def set_away(actor: Actor, typed: str) -> Screen:
    """+influence/away [<date>|back]

    Says that you are away until the end of that day. You get no reminders, your standing orders go
    on, and storytellers see it beside any strike on you. A storyteller can put <character>= first,
    and with no date sees everyone who is away.

    Example: +influence/away in 2 weeks
    Example: +influence/away back
    """
    if not typed:
        return absences(away.listing(actor))
    name, _, when = (part.strip() for part in typed.lower().rpartition("="))
    when = arguments.required(when, 'Give a date, or "back".')
    today = actor.now.astimezone(config.zone()).date()
    is_back = when in ("back", "off", "no", "none")
    day = (
        None if is_back else times.read_day(when.removeprefix("until ").removeprefix("for "), today)
    )
    return absence_noted(away.set_until(actor, name, day))


@CYCLE.switch("log", "audit", role=Role.STORYTELLER)
def log(actor: Actor, typed: str) -> Screen:
    """+cycle/log [<character>|<kind>] [<page>]

    Shows who ruled, approved, changed or read what, newest first. The kinds are rulings, answers,
    approvals, changes, reads, calendar, scenes, flags and corrections.

    Example: +cycle/log
    Example: +cycle/log rulings
    """
    about, page = name_and_page(typed)
    entries, more = oversight.log(actor, about, page)
    older = " ".join(filter(None, ("+cycle/log", about, str(page + 1))))
    return screens.log(entries, mention(older) if more else "")


@CYCLE.switch("retract", role=Role.STORYTELLER)
def retract(actor: Actor, typed: str) -> Screen:
    """+cycle/retract <character>|news [#<tag>[=<new text>]]
    +cycle/retract <character>/<asset>[@<cycle>][=<new text>]

    Takes back or replaces words, published or not, and says whether they had been read. With only
    a name it lists the entries in that report or journal, or in the news, each with its tag. With
    an order, it means that order's answer. No result or effect changes, and the log keeps the old
    words.

    Example: +cycle/retract Gina
    Example: +cycle/retract Mack/Jace=A woman in grey, not a man.
    """
    what, text = arguments.split_optional(typed, "=")
    name, tag = arguments.split_optional(arguments.required(what, "Say whose words, or news."), "#")
    if "=" in typed and not (text and (tag or "/" in what)):
        raise UsageError("To replace words, give an order or a #tag, an equals sign, and the text.")
    if "/" in what:
        return retracted(retracting.answer(actor, what, text), text)
    if tag:
        return retracted(retracting.entry(actor, name, tag, text), text)
    name, page = name_and_page(name)
    name, entries, more = retracting.listed(actor, arguments.required(name, "Say whose."), page)
    return said(name, entries, page + 1 if more else None)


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
        return reply(
            f"Your own characters: {own}.",
            hint(f"Add one with {mention('+cycle/alt <character>')}."),
        )
    character, owner = players.declare_alt(
        actor, name, "" if player.lower() == "none" else player or "me"
    )
    return reply(f"{character.name} is now {owner.name if owner else 'no one'}'s declared alt.")


@INFLUENCE.switch("freeze", role=Role.STAFF)
def freeze(actor: Actor, typed: str) -> Screen:
    """+influence/freeze <character>

    Takes a character out of play for now: they neither act nor can be a target.

    Example: +influence/freeze Gina
    """
    return _status(actor, typed, Character.Status.FROZEN)


@INFLUENCE.switch("retire", role=Role.STAFF)
def retire(actor: Actor, typed: str) -> Screen:
    """+influence/retire <character>

    As /freeze, but their name also leaves every list. Their history stays.

    Example: +influence/retire Gina
    """
    return _status(actor, typed, Character.Status.RETIRED)


@INFLUENCE.switch("thaw", "unfreeze", "unretire", role=Role.STAFF)
def thaw(actor: Actor, typed: str) -> Screen:
    """+influence/thaw <character>

    Brings a frozen or retired character back into play.

    Example: +influence/thaw Gina
    """
    return _status(actor, typed, Character.Status.ACTIVE)


def _status(actor: Actor, typed: str, status: Character.Status) -> Screen:
    who = oversight.set_status(actor, arguments.required(typed, "Say who."), status)
    if status == Character.Status.ACTIVE:
        return reply(f"{who.name} is in play.")
    return reply(
        f"{who.name} is {status}. Their orders will lapse, and orders against them will fail.",
        hint(f"To undo that: {mention(f'+influence/thaw {who.name}')}"),
    )
