"""Each player's choice of how to be reached, and about what."""

import re
import secrets
from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils.crypto import constant_time_compare

from influence.characters import services as characters
from influence.characters.models import Character
from influence.core.actor import Actor
from influence.errors import Refusal
from influence.notices.models import NoticeKind
from influence.outside import routes
from influence.outside.models import Message, Subscriber
from influence.text.marks import mention
from influence.text.names import quoted

NEWS = "news"
CODE_LASTS = timedelta(days=1)
CODE_BYTES = 5

_CODES_A_DAY = 3
_LONGEST_ADDRESS = 254
_STORYTELLERS_KINDS = (NoticeKind.DESK, NoticeKind.FAILURE)
_DISCORD_ID = re.compile(r"<?@?!?([0-9]{17,20})>?")


def current() -> QuerySet[Subscriber]:
    """Leaves out those of characters who have changed hands."""
    never_played = Q(account_id=None, character__account_id=None)
    return Subscriber.objects.filter(Q(account_id=F("character__account_id")) | never_played)


def of(actor: Actor) -> Subscriber:
    character = characters.own(actor)
    if character.npc:  # its notices could tell a storyteller what they must stand aside from
        raise Refusal("An NPC is sent no messages outside the game.", code="forbidden")
    found = current().filter(pk=actor.id).first()
    return found or Subscriber(character=character, account_id=character.account_id)


def kinds(actor: Actor) -> dict[str, str]:
    """What this person can turn off, each with its meaning."""
    theirs = (k for k in NoticeKind if actor.is_storyteller or k not in _STORYTELLERS_KINDS)
    return {**{kind.value: str(kind.label) for kind in theirs}, NEWS: "the city has news"}


def code_is_live(subscriber: Subscriber, now: datetime) -> bool:
    return bool(subscriber.code) and now.timestamp() < _expiry(subscriber.codes_sent[-1])


@transaction.atomic
def ask_for_code(actor: Actor, typed: str) -> Subscriber:
    """An address that is already confirmed stays in use until the new one is."""
    if not routes.mail_sender():
        raise Refusal("This game sends no email. Staff can turn it on.", code="off")
    subscriber, address = of(actor), _address(typed)
    if address == subscriber.email:
        raise Refusal(f"{address} is already confirmed.", code="done")
    recent = [at for at in subscriber.codes_sent if actor.now.timestamp() < _expiry(at)]
    if len(recent) >= _CODES_A_DAY:
        raise Refusal(
            f"You have been sent {_CODES_A_DAY} codes in a day. Use the latest, or ask tomorrow.",
            code="limit",
        )
    if address != subscriber.unconfirmed_email or not code_is_live(subscriber, actor.now):
        subscriber.unconfirmed_email, subscriber.code = address, secrets.token_hex(CODE_BYTES)
    subscriber.codes_sent = [*recent, int(actor.now.timestamp())]
    subscriber.save()
    Message.objects.filter(reader_id=actor.id, event=Message.CODE).delete()
    Message.objects.create(
        route=routes.MAIL, event=Message.CODE, reader_id=actor.id, created=actor.now, due=actor.now
    )
    return subscriber


@transaction.atomic
def confirm(actor: Actor, code: str) -> Subscriber:
    subscriber = of(actor)
    if not code_is_live(subscriber, actor.now):
        raise Refusal(
            "No code is waiting, or it is over a day old. For a new one, use "
            f"{mention('+influence/notify email=<address>')}.",
            code="not-found",
        )
    if not constant_time_compare(code.strip(" .\"'").lower(), subscriber.code):
        raise Refusal(f"That is not the code that was sent to {subscriber.unconfirmed_email}.")
    subscriber.email, subscriber.stop_token = subscriber.unconfirmed_email, secrets.token_hex(16)
    subscriber.unconfirmed_email = subscriber.code = ""
    subscriber.save()
    return subscriber


def stop_mail(actor: Actor) -> None:
    _forget_address(of(actor))


def with_stop_token(token: str) -> Subscriber | None:
    return Subscriber.objects.filter(stop_token=token).exclude(email="").first()


def stop_by_link(token: str) -> None:
    if subscriber := with_stop_token(token):
        _forget_address(subscriber)


def set_discord(actor: Actor, typed: str) -> None:
    """With nothing typed, the mentions stop."""
    subscriber, given = of(actor), _DISCORD_ID.fullmatch(typed.strip())
    if typed and not routes.can_mention():
        raise Refusal("This game posts to no Discord channel. Staff can add one.", code="off")
    if typed and not given:
        raise Refusal(
            f"{quoted(typed)} is not a Discord user ID, which is 17 to 20 digits. In Discord, turn "
            "on Developer Mode, then right-click your name and choose Copy User ID.",
            code="usage",
        )
    subscriber.discord_id = given[1] if given else ""
    subscriber.save()


def set_whole_reports(actor: Actor, wanted: bool) -> None:
    subscriber = of(actor)
    if wanted and not subscriber.email:
        raise Refusal(f"Confirm an address first: {mention('+influence/notify email=<address>')}")
    subscriber.whole_reports = wanted
    if wanted:
        subscriber.muted = [kind for kind in subscriber.muted if kind != NoticeKind.REPORT]
    subscriber.save()


def set_kinds(actor: Actor, *, on: Collection[str] = (), off: Collection[str] = ()) -> None:
    subscriber = of(actor)
    subscriber.muted = sorted({*subscriber.muted, *off} - set(on))
    subscriber.save()


def mentioned(kind: str) -> list[str]:
    """Everyone who asked, once each and in numerical order, so that the list shows no alts."""
    asked = Subscriber.objects.exclude(discord_id="").values_list("discord_id", "muted")
    return sorted({user for user, muted in asked if kind not in muted}, key=int)


def left(sender: Character, **_: Any) -> None:
    Subscriber.objects.filter(pk=sender.pk).delete()
    Message.objects.filter(reader=sender).delete()


@transaction.atomic
def _forget_address(subscriber: Subscriber) -> None:
    subscriber.email = subscriber.unconfirmed_email = subscriber.code = subscriber.stop_token = ""
    subscriber.whole_reports = False
    subscriber.save()
    Message.objects.filter(reader_id=subscriber.pk).delete()


def _address(typed: str) -> str:
    address = typed.strip().removeprefix("mailto:").strip("<>.")
    try:
        validate_email(address if len(address) <= _LONGEST_ADDRESS else "")
    except ValidationError:
        raise Refusal(
            f"{quoted(typed)} is not an email address. Give one, like ann@example.org.",
            code="usage",
        ) from None
    return address


def _expiry(sent: int) -> float:
    return sent + CODE_LASTS.total_seconds()
