"""What the bot has to say. A letter commits with its cause, and is kept until it has arrived."""

import secrets
from collections.abc import Collection, Iterable
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef

from influence import catalog
from influence.bot import rendering, roster, wire
from influence.bot.models import Letter, RelayedRequest, SoftcodePlayer
from influence.characters import notices
from influence.characters.models import Notice
from influence.text.screens import Screen

State, Step = Letter.State, Letter.Step

# Both are for a game that returns to an earlier dump.
_LETTERS_KEPT = timedelta(days=7)
_REQUESTS_KEPT = timedelta(days=90)


def write(objid: str, screens: Iterable[Screen], now: datetime, *, staff_only: bool) -> None:
    """Screens share a letter where they fit, as each letter costs a command."""
    texts: list[str] = []
    for screen in screens:
        for part in rendering.parts(catalog.naming().reword(screen)):
            if texts and len(f"{texts[-1]}%r{part}".encode()) <= rendering.PART_BYTES:
                part = f"{texts.pop()}%r{part}"
            texts.append(part)
    _store(Letter(objid=objid, text=text, staff_only=staff_only, created=now) for text in texts)


def write_to_job(objid: str, step: Letter.Step, screen: Screen, now: datetime) -> None:
    texts = rendering.parts(catalog.naming().reword(screen), coloured=False)
    _store(Letter(objid=objid, step=step, text=text, created=now) for text in texts)


@transaction.atomic
def forward_notices(player: SoftcodePlayer, now: datetime) -> None:
    waiting = notices.waiting(roster.reader(player, now))
    for staff_only in (False, True):
        if theirs := [notice for notice in waiting if bool(notice.role) == staff_only]:
            write(player.objid, [notices.screen(theirs, now)], now, staff_only=staff_only)
    notices.delivered(waiting)


def with_notices(dbrefs: Collection[int]) -> list[SoftcodePlayer]:
    """Those of these players who have a notice that they may read."""
    theirs = Notice.objects.filter(
        character_id=OuterRef("pk"), role__lte=OuterRef("character__last_role")
    )
    readers = SoftcodePlayer.objects.filter(Exists(theirs), dbref__in=dbrefs)
    return list(readers.select_related("character"))


def next_after(letter_id: int) -> Letter | None:
    return Letter.objects.filter(state=State.WAITING, pk__gt=letter_id).order_by("pk").first()


def newest_id() -> int:
    waiting = Letter.objects.filter(state=State.WAITING).order_by("-pk")
    return waiting.values_list("pk", flat=True).first() or 0


def command(letter: Letter, handled: int) -> str:
    if letter.step != Step.SAY:
        return wire.job(handled, letter.token, letter.objid, letter.step, letter.text)
    return wire.say(handled, letter.token, letter.objid, letter.text, staff_only=letter.staff_only)


@transaction.atomic
def arrived(tokens: Collection[str]) -> None:
    Letter.objects.filter(token__in=tokens).update(state=State.DONE)
    Letter.objects.filter(token__in=tokens, step=Step.SAY).update(text="")


def hold(token: str) -> str | None:
    """Returns whom it is for."""
    letter = Letter.objects.filter(token=token)
    letter.update(state=State.HELD)
    return letter.values_list("objid", flat=True).first()


@transaction.atomic
def release(player: SoftcodePlayer) -> None:
    """To the back of the line. What was for a storyteller who no longer is one is dropped."""
    held = Letter.objects.filter(state=State.HELD, objid=player.objid).order_by("pk")
    letters = [each for each in held if player.character.last_role or not each.staff_only]
    _store(
        Letter(objid=each.objid, text=each.text, staff_only=each.staff_only, created=each.created)
        for each in letters
    )
    held.delete()


@transaction.atomic
def resume(last_token: str, online: Collection[str]) -> None:
    """Agrees with the relay on what was sent, after either end has stopped.

    Its last token rolls back with the game, so later changes to jobs were lost and are made again.
    """
    last = Letter.objects.filter(token=last_token).values_list("pk", flat=True).first() or 0
    unconfirmed = Letter.objects.filter(state=State.WAITING, pk__lte=last)
    arrived([each.token for each in unconfirmed if each.step != Step.SAY or each.objid in online])
    Letter.objects.filter(pk__gt=last).exclude(step=Step.SAY).update(state=State.WAITING)


def prune(now: datetime) -> None:
    Letter.objects.filter(state=State.DONE, created__lt=now - _LETTERS_KEPT).delete()
    RelayedRequest.objects.filter(at__lt=now - _REQUESTS_KEPT).delete()


def _store(letters: Iterable[Letter]) -> None:
    for letter in letters:
        letter.token = secrets.token_hex(8)
        letter.save()
