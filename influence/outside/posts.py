"""What a shared channel is told. It is built only from what all of its readers may know."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from influence.characters.models import Character
from influence.core import config
from influence.core.actor import Actor, Role
from influence.cycles.ledger import questions
from influence.cycles.ledger.models import JournalEntry
from influence.cycles.ledger.rulesets import Chosen
from influence.cycles.windows.models import Addendum, Cycle
from influence.cycles.windows.services import cycles
from influence.errors import Refusal
from influence.notices.events import Event
from influence.notices.models import NoticeKind
from influence.outside import subscribers
from influence.outside.models import Message
from influence.requests.models import Request
from influence.text import times
from influence.text.words import counted
from influence.web import links

# These need neither the house rules nor the calendar, either of which may be what failed.
_FAILURES: dict[str, str] = {
    Event.STEP_FAILED: "Something that was due, such as rolling or publishing, has failed.",
    Event.BACKUP_FAILED: "The latest backup failed.",
    Event.CLOCK_MOVED: "The clock of the game's machine has jumped.",
    Event.CHANNEL_FAILED: "Messages to one of the game's channels are failing, and will be kept.",
}


@dataclass(frozen=True)
class Post:
    """`text` is our own. `quote` is a user's, and has yet to be escaped."""

    text: str
    link: str = ""
    quote: str = ""
    deadline: datetime | None = None
    mentions: Sequence[str] = ()


def link(page: str = "") -> str:
    """Blank if the game has no web pages."""
    try:
        return links.portal_address() + page
    except Refusal:
        return ""


def written(message: Message, now: datetime) -> Post | None:
    """None if there is no longer anything to say, as when news has been taken back."""
    if message.event in _FAILURES:
        return Post(f"{_FAILURES[message.event]} Log in for the details.")
    match message.event:
        case Event.SUMMARY:
            waiting = "\n".join(_waiting(now))
            return Post(waiting, link()) if waiting else None
        case Event.NEWS | Event.LATE_NEWS:
            entry = Addendum.objects.filter(pk=message.about, reader=None).first()
            return _news(entry.text, mention=message.event == Event.LATE_NEWS) if entry else None
        case Event.LEDGER_NEWS:
            told = JournalEntry.objects.filter(pk=message.about, reader=None).first()
            return _news(f"{told.heading}\n{told.prose}", mention=True) if told else None
        case Event.WEEK_TURNED | Event.MONTH_TURNED:
            clock = "week" if message.event == Event.WEEK_TURNED else "month"
            mentions = subscribers.mentioned(NoticeKind.CALENDAR)
            return Post(f"A new {clock} has begun in the city.", link(), mentions=mentions)
    cycle = Cycle.objects.filter(number=message.about).first()
    return _of_a_cycle(message.event, cycle) if cycle else None


def _of_a_cycle(event: str, cycle: Cycle) -> Post:
    if event == Event.DRAFTED:
        return Post(f"The draft of {cycle} is ready.{_publishing(cycle)}", link("desk/"))
    if event == Event.PUBLISHING_SOON:
        return Post(f"The draft of {cycle} still waits.{_publishing(cycle)}", link("desk/"))
    if event == Event.PUBLISHED:
        mentions = subscribers.mentioned(NoticeKind.REPORT)
        return Post(f"Reports for {cycle} are out.", link("reports/"), mentions=mentions)
    opening, kind = {
        Event.OPENED: ("A window has opened.", NoticeKind.CALENDAR),
        Event.DEADLINE_MOVED: ("The deadline has moved.", NoticeKind.CALENDAR),
        Event.DEADLINE_NEAR: ("The deadline is near.", NoticeKind.REMINDER),
    }[Event(event)]
    if cycle.state != Cycle.State.OPEN:  # the message is late, and its service was down
        return Post(f"Orders for {cycle} were due by {_moment(cycle.deadline)}.", link())
    due = f"{opening} Orders for {cycle} are due by {_moment(cycle.deadline)}."
    return Post(due, link(), deadline=cycle.deadline, mentions=subscribers.mentioned(kind))


def _news(text: str, *, mention: bool) -> Post:
    mentions = subscribers.mentioned(subscribers.NEWS) if mention else ()
    return Post("Around the city:", link("city/"), text.strip(), mentions=mentions)


def _publishing(cycle: Cycle) -> str:
    if cycle.is_published:
        return " It has since been published."
    if cycle.held or cycle.publish_at is None:
        return " Staff must publish it."
    return f" It publishes itself at {_moment(cycle.publish_at)}."


def _waiting(now: datetime) -> Iterator[str]:
    """It counts no orders, as a storyteller who plays could tell that some are hidden from them."""
    for cycle in cycles.unpublished():
        if cycle.state == Cycle.State.DRAFT and cycle.resolved_at:
            age = times.span(now - cycle.resolved_at)
            yield f"The draft of {cycle} has waited {age}.{_publishing(cycle)}"
    plain = Request.objects.filter(closed=None, kind="").exclude(status=Request.Status.HOLD)
    for what, dates in (
        ("open request", list(plain.values_list("created", flat=True))),
        ("open question", _questions_for_anyone(now)),
    ):
        if dates:
            age = times.span(now - min(dates))
            yield f"{counted(len(dates), what)}. The oldest has waited {age}."


def _questions_for_anyone(now: datetime) -> list[datetime]:
    """When each question was asked from which no storyteller stands aside."""
    staff = Character.objects.filter(last_role__gte=Role.STORYTELLER)
    desks = [
        {row.pk: row.since for row in questions.on_the_desk(actor)}
        for actor in (Actor(each.pk, each.name, Role(each.last_role), now) for each in staff)
        if config.parts(Chosen)
    ]
    shared = set.intersection(*map(set, desks)) if desks else set()
    return [desks[0][pk] for pk in shared]


def _moment(when: datetime) -> str:
    return times.moment(when, config.zone())
