"""Emptying the outbox. The game's thread words each message and records it; a job sends it.

Each route has its own lane with one send in flight. So a crash repeats at most that one, and
a channel's posts never queue behind private mail, which would show how much of that there was.
"""

import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import F, Q, QuerySet

from influence.core import clock, threads
from influence.core.commits import afterwards
from influence.errors import Refusal
from influence.notices import events
from influence.notices import services as notices
from influence.notices.models import NoticeKind
from influence.outside import mail, outbox, posts, routes
from influence.outside.chat import Chat
from influence.outside.models import Message, Outage

log = logging.getLogger(__name__)

_FIRST_RETRY = timedelta(seconds=30)
_SLOWEST_RETRY = timedelta(hours=1)
_SLOWEST_FOR_AN_ADDRESS = timedelta(days=1)
# Nothing is put off for this long, unless the clock has since been set back.
_TOO_FAR = timedelta(days=2)
_FAILURES_BEFORE_TELLING = 3
_MOST_IN_A_MAIL = 500
_MOST_DROPPED_AT_ONCE = 20


@dataclass
class _Attempt:
    """The job fills in the last three."""

    messages: Sequence[Message]
    is_over: bool = False
    was_the_last_part: bool = True
    fault: Refusal | None = None


@dataclass
class _Lane:
    """A reload forgets the failures, so that mended settings are tried at once."""

    route: str
    chat: Chat | None
    attempt: _Attempt | None = None
    failures: int = 0
    retry_at: datetime | None = None


_lanes: dict[tuple[str, str], _Lane] = {}


def ticked(**_: Any) -> None:
    if threads.has_players():
        afterwards(send_what_is_due)


def send_what_is_due() -> None:
    for channel in routes.channels():
        _advance(
            _lanes.setdefault((channel.route, channel.url), _Lane(channel.route, Chat(channel)))
        )
    if routes.mail_sender():
        _advance(_lanes.setdefault((routes.MAIL, ""), _Lane(routes.MAIL, None)))
    for channel in routes.channels(routes.STAFF):
        with suppress(Refusal):  # faulty house rules, of which staff are told anyway
            outbox.plan_summary(channel.route, clock.now())


def _advance(lane: _Lane) -> None:
    now = clock.now()
    if lane.attempt and lane.attempt.is_over:
        _record(lane, lane.attempt, now)
        lane.attempt = None
    if lane.attempt or (lane.retry_at and now < lane.retry_at <= now + _SLOWEST_RETRY):
        return
    for _ in range(_MOST_DROPPED_AT_ONCE):
        if not (messages := _due(lane.route, now)):
            return
        try:
            with transaction.atomic():
                send = _prepared(lane, messages, now)
        except Exception:
            # It steps aside, or it would hold up the very message that reports the fault.
            log.exception("Influence could not word a message for %s.", lane.route)
            _put_off(messages, now)
            continue
        if send:
            lane.attempt = _Attempt(messages)
            threads.start_job(partial(_send, lane, lane.attempt, send))
            return
        _rows(messages).delete()


def _due(route: str, now: datetime) -> list[Message]:
    """The next message; or for mail, all that its reader has waiting."""
    waiting = Message.objects.filter(route=route).order_by("due", "pk")
    first = waiting.filter(Q(due__lte=now) | Q(due__gt=now + _TOO_FAR)).first()
    if first and first.reader_id and first.event != Message.CODE:
        theirs = waiting.filter(reader_id=first.reader_id).exclude(event=Message.CODE)
        return list(theirs[:_MOST_IN_A_MAIL])
    return [first] if first else []


def _prepared(
    lane: _Lane, messages: Sequence[Message], now: datetime
) -> Callable[[], bool | None] | None:
    if lane.chat:
        post = posts.written(messages[0], now)
        return partial(lane.chat.send, post, messages[0].parts_sent) if post else None
    letter = mail.written(messages, now)
    return partial(mail.send, letter) if letter else None


def _send(lane: _Lane, attempt: _Attempt, send: Callable[[], bool | None]) -> None:
    try:
        attempt.was_the_last_part = send() is not False
    except Refusal as fault:
        attempt.fault = fault
    except Exception as error:
        log.exception("Influence could not send a message to %s.", lane.route)
        attempt.fault = Refusal(f"It failed with {type(error).__name__}, which is in the log.")
    attempt.is_over = True
    # If the game or its database cannot record this now, the next tick will.
    with suppress(Exception):
        threads.in_the_game(partial(_advance, lane))


@transaction.atomic
def _record(lane: _Lane, attempt: _Attempt, now: datetime) -> None:
    if attempt.fault is None:
        if attempt.was_the_last_part:
            _rows(attempt.messages).delete()
        else:
            _rows(attempt.messages).update(parts_sent=F("parts_sent") + 1)
        Outage.objects.filter(route=lane.route).delete()
        lane.failures, lane.retry_at = 0, None
        return
    if isinstance(attempt.fault, mail.MailRefused):
        # One bad address must not hold up others, but a run of them is the server's fault.
        lane.failures += not any(each.refusals for each in attempt.messages)
        _put_off(attempt.messages, now)
    else:
        lane.retry_at = now + _pause(lane.failures, _SLOWEST_RETRY)
        lane.failures += 1
    if lane.failures >= _FAILURES_BEFORE_TELLING:
        _tell_staff_once(lane, attempt.fault.message, now)


def _put_off(messages: Sequence[Message], now: datetime) -> None:
    before = max(each.refusals for each in messages)
    _rows(messages).update(refusals=before + 1, due=now + _pause(before, _SLOWEST_FOR_AN_ADDRESS))


def _pause(earlier_failures: int, longest: timedelta) -> timedelta:
    return min(_FIRST_RETRY * (1 << min(earlier_failures, 20)), longest)


def _tell_staff_once(lane: _Lane, fault: str, now: datetime) -> None:
    _, is_new = Outage.objects.get_or_create(
        route=lane.route, defaults={"since": now, "fault": fault}
    )
    if not is_new:
        return
    what = f'Posts to the channel "{lane.route}" are' if lane.chat else "Email is"
    text = f"{what} failing. {fault} Every message is kept, and will be tried again."
    notices.tell_staff(NoticeKind.FAILURE, text, now)
    # The staff's channel does not hear of mail, as that would show that someone was sent some.
    if lane.chat and lane.chat.channel.audience == routes.CITY:
        events.announce(events.Event.CHANNEL_FAILED, now)


def _rows(messages: Sequence[Message]) -> QuerySet[Message]:
    return Message.objects.filter(pk__in=[each.pk for each in messages])
