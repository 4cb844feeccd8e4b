"""Players who have said that they are away. Only they and the storytellers know."""

from datetime import date, datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet

from influence.audit import services as audit
from influence.characters import services as characters
from influence.characters.models import Character
from influence.core import config
from influence.core.actor import Actor
from influence.errors import Refusal
from influence.notices import services as notices
from influence.notices.models import NoticeKind
from influence.text import times

_LONGEST = timedelta(days=366)


def everyone(now: datetime) -> QuerySet[Character]:
    return Character.objects.filter(away_until__gt=now, status=Character.Status.ACTIVE)


def remarks(now: datetime) -> dict[int, str]:
    """For each character who is away, a few words that say so."""
    return {who.pk: remark(who) for who in everyone(now).order_by("key")}


def remark(who: Character) -> str:
    if who.away_until is None:
        return f"{who.name} is not away"
    last = times.last_day(who.away_until, config.zone())
    return f"{who.name} is away until {times.day(last)}"


def listing(actor: Actor) -> list[Character]:
    """The actor, if they are away. A storyteller gets everyone who is."""
    found = everyone(actor.now).order_by("away_until", "key")
    return list(found if actor.is_storyteller else found.filter(pk=actor.id))


@transaction.atomic
def set_until(actor: Actor, name: str, last_day: date | None) -> Character:
    """With no day, they are back. Only a storyteller may name someone else."""
    who, zone = characters.subject(actor, name), config.zone()
    today = actor.now.astimezone(zone).date()
    if last_day and not today <= last_day <= today + _LONGEST:
        raise Refusal(
            f"Give a day from today to a year ahead, not {times.day(last_day)}.", code="limit"
        )
    who.away_until = times.end_of(last_day, zone) if last_day else None
    who.save(update_fields=["away_until"])
    if last_day:
        notices.withdraw(NoticeKind.REMINDER, who.pk)
    audit.record(actor, "change", f"noted that {remark(who)}", subject=who.pk)
    if who.pk != actor.id:
        news = f"{actor.name} has noted that {remark(who)}."
        notices.tell(NoticeKind.AFFAIRS, who.pk, news, actor.now)
    return who
