"""A player's own settings for messages and time."""

from influence.characters import zones
from influence.core.actor import Actor
from influence.cycles.windows.services import cycles
from influence.outside import routes, subscribers
from influence.outside.models import Message, Subscriber
from influence.outside.posts import link
from influence.text import times
from influence.text.marks import mention
from influence.text.screens import GAP, Block, Fields, Screen, Table, Text, Verbatim, hint, reply

MAIL_STOPPED = "You will be sent no more mail, and your address is forgotten."
WHOLE = "Your whole reports will be mailed. Anyone who can read your mail can read them."

_NOT_HERE = "This game has not set it up."


def overview(actor: Actor) -> Screen:
    subscriber = subscribers.of(actor)
    rows = [
        ("Email", email(actor, subscriber) if routes.mail_sender() else _NOT_HERE),
        ("Whole", "Reports are mailed in full." if subscriber.whole_reports else "Off."),
        ("Discord", (subscriber.discord_id or "Off.") if routes.can_mention() else _NOT_HERE),
    ]
    kinds = [
        (kind, "off" if kind in subscriber.muted else "on", meaning)
        for kind, meaning in subscribers.kinds(actor).items()
    ]
    how = hint(f"{mention('+influence/help notify')} says how to change these.")
    blocks: list[Block] = [Fields(rows), GAP, Table(("Kind", "Sent", "When"), kinds), GAP, how]
    return Screen(blocks, "Messages outside the game")


def email(actor: Actor, subscriber: Subscriber) -> str:
    said = [subscriber.email or "Off."]
    if subscribers.code_is_live(subscriber, actor.now):
        said[bool(subscriber.email) :] = [f"({subscriber.unconfirmed_email} waits for its code)"]
    if Message.objects.filter(reader_id=actor.id, refusals__gt=0).exists():
        said.append("The latest mail was refused, so check the address.")
    return " ".join(said)


def code_sent(subscriber: Subscriber) -> Screen:
    return reply(
        Text(f"A code is on its way to {subscriber.unconfirmed_email}.", "good"),
        hint(f"When it comes, type {mention('+influence/notify code=<code>')}."),
    )


def confirmed(subscriber: Subscriber) -> str:
    return f"{subscriber.email} is confirmed. You will be mailed when something waits for you."


def own_time(actor: Actor) -> Screen:
    zone = zones.of(actor.id)
    now = times.moment(actor.now, zone)
    blocks: list[Block] = [Text(f"You are shown deadlines in {zone} time, where it is {now}.")]
    if cycle := cycles.open_or_none():
        blocks.append(Text(f"Orders for {cycle} are due by {times.moment(cycle.deadline, zone)}."))
    if feed := link("calendar.ics"):
        blocks += [Text("Your own calendar can subscribe to the game's:"), Verbatim(feed)]
    return Screen(blocks)
