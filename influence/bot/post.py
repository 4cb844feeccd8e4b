"""What the bot has to say. A letter commits with its cause, and is kept until it has arrived."""

import re
import secrets
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef

from influence import catalog
from influence.bot import rendering, roster, wire
from influence.bot.models import Letter, RelayedRequest, SoftcodePlayer
from influence.core import wayin
from influence.host.naming import Naming
from influence.notices import services as notices
from influence.notices.models import Notice
from influence.text.escapes import printable
from influence.text.screens import Screen

State, Step = Letter.State, Letter.Step

_TITLE_LENGTH = 50
# Both are for a game that returns to an earlier dump.
_LETTERS_KEPT = timedelta(days=7)
_REQUESTS_KEPT = timedelta(days=90)


def write(objid: str, screens: Iterable[Screen], now: datetime, *, staff_only: bool) -> None:
    """Screens share a letter where they fit, as each letter costs a command."""
    texts: list[str] = []
    for screen in screens:
        for part in rendering.parts(_naming().spell(screen)):
            if texts and len(f"{texts[-1]}%r{part}".encode()) <= rendering.PART_BYTES:
                part = f"{texts.pop()}%r{part}"
            texts.append(part)
    _store(Letter(objid=objid, text=text, staff_only=staff_only, created=now) for text in texts)


def write_to_job(objid: str, step: Letter.Step, text: str, now: datetime) -> None:
    """Royalty can examine a job, so `text` must hold nothing secret."""
    escaped = wire.escape(printable(_naming().spell_text(text)))
    _store([Letter(objid=objid, step=step, text=escaped, created=now)])


def mail(objid: str, screen: Screen, now: datetime) -> None:
    _store(_titled(Step.MAIL, objid, "", screen, now))


def post_to_board(board: str, screen: Screen, now: datetime) -> None:
    _store(_titled(Step.POST, "#-1", f"{wire.escape(board)}|", screen, now))


@transaction.atomic
def forward_notices(player: SoftcodePlayer, now: datetime) -> None:
    waiting = notices.waiting(roster.reader(player, now))
    for staff_only in (False, True):
        if theirs := [notice for notice in waiting if bool(notice.role) == staff_only]:
            write(player.objid, [notices.screen(theirs, now)], now, staff_only=staff_only)
    notices.delivered(waiting)


def with_notices(dbrefs: Collection[int]) -> list[SoftcodePlayer]:
    """Returns those of these players who have a notice that they may read."""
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


def command(letter: Letter, answered: int) -> str:
    readers = "staff" if letter.staff_only else "anyone"
    return wire.letter(letter.step, answered, letter.token, letter.objid, letter.text, readers)


@transaction.atomic
def arrived(tokens: Collection[str]) -> None:
    Letter.objects.filter(token__in=tokens).update(state=State.DONE)
    Letter.objects.filter(token__in=tokens, step=Step.SAY).update(text="")


def hold(token: str) -> str | None:
    """Keeps a letter whose reader is offline, and returns that reader."""
    letter = Letter.objects.filter(token=token)
    letter.update(state=State.HELD)
    return letter.values_list("objid", flat=True).first()


@transaction.atomic
def release(player: SoftcodePlayer) -> None:
    """Sends a player's held letters again, less any for a role that they have lost."""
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


def _titled(
    step: Letter.Step, objid: str, prefix: str, screen: Screen, now: datetime
) -> Iterator[Letter]:
    """A long screen becomes several numbered letters. A title cannot hold the game's separators."""
    screen = _naming().spell(screen)
    title = " ".join(re.sub("[/=|]", " ", printable(screen.title)).split())[:_TITLE_LENGTH]
    parts = rendering.parts(replace(screen, title=""), coloured=False)
    for number, part in enumerate(parts, 1):
        numbered = f"{title} ({number} of {len(parts)})" if len(parts) > 1 else title
        text = f"{prefix}{wire.escape(numbered)}|{part}"
        yield Letter(objid=objid, step=step, text=text, created=now)


def _store(letters: Iterable[Letter]) -> None:
    for letter in letters:
        letter.token = secrets.token_hex(8)
        letter.save()


def _naming() -> Naming:
    """A game with jobs takes requests by its own +request, and its staff look for them there."""
    return replace(catalog.naming(), served=["+request"] * wayin.current.has_jobs)
