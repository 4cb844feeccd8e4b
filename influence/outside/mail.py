"""A player's email. It says only that something waits, unless they asked for whole reports."""

import smtplib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from django.conf import settings
from django.core.mail import EmailMessage, get_connection

from influence import catalog
from influence.characters import zones
from influence.core.actor import Actor, Role
from influence.cycles.ledger import screens as journal_screens
from influence.cycles.ledger.models import JournalEntry
from influence.cycles.windows.models import Cycle
from influence.cycles.windows.screens import reports as report_screens
from influence.cycles.windows.services import cycles, reports
from influence.errors import Refusal
from influence.notices.models import Notice, NoticeKind
from influence.outside import routes, subscribers
from influence.outside.models import Message, Subscriber
from influence.outside.posts import link
from influence.text.layout import as_text
from influence.text.marks import mention
from influence.text.screens import GAP, Block, Screen, Text, Verbatim, bullet, reply

_PATIENCE_SECONDS = 30
_WIDTH = 72


class MailRefused(Refusal):
    """The server works, but will not take this one mail."""


@dataclass(frozen=True)
class Mail:
    """No user's words go in the subject, or in any header but the address."""

    to: str
    subject: str
    body: str
    headers: dict[str, str] = field(default_factory=dict)


def written(messages: Sequence[Message], now: datetime) -> Mail | None:
    """One mail for these messages, which have one reader. None if nothing is left to say."""
    found = subscribers.current().filter(pk=messages[0].reader_id or 0)
    subscriber = found.select_related("character").first()
    if subscriber is None:
        return None
    if messages[0].event == Message.CODE:
        return _code(subscriber) if subscribers.code_is_live(subscriber, now) else None
    wanted = [each for each in messages if each.event not in subscriber.muted]
    return _what_waits(subscriber, wanted, now) if subscriber.email else None


def send(mail: Mail) -> None:
    """A fault's words never hold the server's reply, which may name a player's address."""
    subject = " ".join(f"[{settings.SERVERNAME}] {mail.subject}".split())
    headers = {"Auto-Submitted": "auto-generated", **mail.headers}
    connection = get_connection(timeout=settings.EMAIL_TIMEOUT or _PATIENCE_SECONDS)
    sender, to = routes.mail_sender(), [mail.to]
    try:
        EmailMessage(subject, mail.body, sender, to, connection=connection, headers=headers).send()
    except (smtplib.SMTPRecipientsRefused, smtplib.SMTPDataError, ValueError):
        raise MailRefused("The mail server refused a mail or its address.") from None
    except smtplib.SMTPResponseException as error:
        raise Refusal(f"The mail server answered with code {error.smtp_code}.") from None
    except OSError as error:
        raise Refusal(f"The mail server cannot be reached: {error}.") from None


def _code(subscriber: Subscriber) -> Mail:
    body = reply(
        f"Someone at {settings.SERVERNAME} asked for messages to be sent to this address. If that "
        "was you, give this code on the web page, or type in the game:",
        GAP,
        Verbatim(mention(f"+influence/notify code={subscriber.code}")),
        GAP,
        "It works for a day. To stop here, do nothing: only codes are sent to an address that is "
        "not confirmed.",
    )
    return Mail(subscriber.unconfirmed_email, "Confirm your address", _plain([body]))


def _what_waits(subscriber: Subscriber, messages: Sequence[Message], now: datetime) -> Mail | None:
    """A notice that has since been read in the game is left out."""
    who = subscriber.character
    unread = Notice.objects.filter(character=who, role__lte=who.last_role)
    ours = {each.about for each in messages}
    waiting = {kind for pk, kind in unread.values_list("pk", "kind") if pk in ours}
    dates = {each.created for each in messages if each.event == NoticeKind.REPORT}
    reader = Actor(who.pk, who.name, Role.PLAYER, now)
    whole = list(_reports(reader, dates)) if subscriber.whole_reports else []
    if not waiting and not whole:
        return None
    blocks: list[Block] = [Text(f"Something waits for {who.name} at {settings.SERVERNAME}:"), GAP]
    told = waiting | {NoticeKind.REPORT} if whole else waiting
    blocks += [bullet(str(kind.label)) for kind in NoticeKind if kind in told]
    if told & {NoticeKind.CALENDAR, NoticeKind.REMINDER} and (cycle := cycles.open_or_none()):
        due = cycles.moment(cycle.deadline, zones.of(who.pk))
        blocks += [GAP, Text(f"Orders for {cycle} are due by {due}.")]
    blocks += [GAP, Verbatim(link() or "Log in to read it.")]
    stop = link(f"notifications/stop/{subscriber.stop_token}/")
    off = mention("+influence/notify email=off")
    footer = reply(
        f"To stop these mails, type {off}{', or open:' if stop else '.'}", Verbatim(stop)
    )
    return Mail(
        subscriber.email,
        "Your report" if whole else "Something waits for you",
        _plain([Screen(blocks), *whole, footer]),
        {"List-Unsubscribe": f"<{stop}>"} if stop else {},
    )


def _reports(reader: Actor, dates: set[datetime]) -> Iterator[Screen]:
    """What was published to the reader at those moments. It counts as read from now on."""
    for cycle in Cycle.objects.filter(published_at__in=dates).order_by("number"):
        yield report_screens.report(reports.own(reader, cycle.number))
    entries = JournalEntry.objects.filter(reader_id=reader.id, at__in=dates).order_by("pk")
    if found := list(entries):
        entries.update(read=True)
        yield journal_screens.report(f"{reader.name}'s report", found, "")


def _plain(screens: Sequence[Screen]) -> str:
    return "\n\n".join(as_text(catalog.naming().spell(each), _WIDTH) for each in screens) + "\n"
