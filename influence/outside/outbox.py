"""Storing a message in the same transaction as its cause. `install.py` connects the receivers."""

from collections.abc import Sequence
from datetime import UTC, datetime, time, timedelta
from typing import Any

from influence.core import config
from influence.notices.events import FOR_STAFF, Event
from influence.notices.models import Notice
from influence.outside import routes, subscribers
from influence.outside.models import Message

# Mail waits this long, so that one mail covers a burst, and someone who is online gets none.
MAIL_WAIT = timedelta(minutes=5)
_SUMMARY_TIME = time(9)


def announced(sender: Event, about: int, now: datetime, **_: Any) -> None:
    audience = routes.STAFF if sender in FOR_STAFF else routes.CITY
    # A post is worded as it goes out, so one that still waits would say the same as this.
    Message.objects.filter(event=sender, about=about, reader=None).delete()
    Message.objects.bulk_create(
        Message(route=channel.route, event=sender, about=about, created=now, due=now)
        for channel in routes.channels(audience)
    )


def noticed(sender: object, notices: Sequence[Notice], **_: Any) -> None:
    if not routes.mail_sender():
        return
    muted = dict(subscribers.current().exclude(email="").values_list("pk", "muted"))
    Message.objects.bulk_create(
        Message(
            route=routes.MAIL,
            event=notice.kind,
            about=notice.pk,
            reader_id=notice.character_id,
            created=notice.created,
            due=notice.created + MAIL_WAIT,
        )
        for notice in notices
        if notice.character_id in muted and notice.kind not in muted[notice.character_id]
    )


def plan_summary(route: str, now: datetime) -> None:
    """Staff hear what waits at a fixed hour, so that the hour says nothing of any order."""
    if not Message.objects.filter(route=route, event=Event.SUMMARY).exists():
        zone = config.zone()
        today = datetime.combine(now.astimezone(zone).date(), _SUMMARY_TIME, zone)
        due = (today if now < today else today + timedelta(days=1)).astimezone(UTC)
        Message.objects.create(route=route, event=Event.SUMMARY, created=now, due=due)
