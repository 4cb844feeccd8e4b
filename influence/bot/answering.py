"""Carries out what the relay hands over, once."""

import hashlib
import logging
import re
from contextvars import ContextVar
from dataclasses import replace
from datetime import datetime

from django.db import transaction

from influence import catalog
from influence.bot import forms, jobs, post, roster, unsettled, wire
from influence.bot.models import RelayedRequest, SoftcodePlayer
from influence.characters import pastes
from influence.core import config
from influence.core.actor import Actor, Role
from influence.core.wayin import Room
from influence.errors import Refusal
from influence.host.replies import APOLOGY
from influence.notices import services as notices
from influence.text import times
from influence.text.escapes import expand, printable
from influence.text.marks import mention
from influence.text.screens import Screen, hint, refusal_screen, reply

log = logging.getLogger(__name__)

# A softcode game cannot give us a player's bare lines, so a paste's lines come by this switch.
_PASTED = re.compile(r"(\+\w+)/more(?: (.*))?", re.IGNORECASE | re.DOTALL)
_HOW_TO_PASTE = hint(
    f"Start each line with {mention('+influence/more')} and a space; %r also breaks a line. End "
    f"with {mention(f'+influence/more {pastes.END}')} or give up with "
    f"{mention(f'+influence/more {pastes.CANCEL}')}"
)
_NOT_PASTING = Refusal(
    f"No paste is under way. Start one with, say, {mention('+influence/paste')}."
)
_LINES_LOST = "Some lines were dropped. Send fewer at a time, joined with %r."
_DAMAGED = Refusal("Something that you sent arrived damaged, so nothing was done. Send it again.")

_in_hand: ContextVar[wire.Request] = ContextVar("in_hand")


def answer(request: wire.Request, typed_at: datetime, *, late: bool) -> None:
    """Commits a request's effects, its reply and the mark that it was done, all together."""
    player = roster.find(request.objid)
    if player is None:
        return
    seen = f"{request.number}|{request.stamp}|{request.objid}|{request.title}|{request.text}"
    digest = hashlib.sha256(seen.encode()).hexdigest()
    with transaction.atomic():
        if RelayedRequest.objects.filter(digest=digest).exists():
            return
        RelayedRequest.objects.create(digest=digest, at=typed_at)
        actor = roster.actor(player, request.role, typed_at)
        jobs.keep(player, request)
        if screen := _reply(player, actor, request):
            _send(player, actor, [_when(request, typed_at), screen] if late else [screen])


def may_roll(request: wire.Request) -> bool:
    """Whether this is staff working the calendar, for which every sheet must be fresh."""
    if request.kind != "line" or request.role not in ("staff", "owner"):
        return False
    try:
        command, rest = catalog.read_line(request.text)
    except Refusal:
        return False
    typed = re.match(r"/+([^\s/=]+)", rest.lower())
    staff_switches = (each for each in command.switches if each.role is Role.STAFF)
    return bool(
        command.name == "+cycle"
        and typed
        and any(name.startswith(typed[1]) for each in staff_switches for name in each.names)
    )


def locate(actor: Actor) -> Room | None:
    """Where the line was typed, and who was there."""
    request = _in_hand.get(None)
    if request is None:
        return None
    present = frozenset(player.pk for player in roster.at(request.company))
    return Room(roster.number_for(request.room), printable(request.room_name), present)


def _reply(player: SoftcodePlayer, actor: Actor, request: wire.Request) -> Screen | None:
    before = _in_hand.set(request)
    try:
        with transaction.atomic():
            if request.after_loss:
                pastes.spoil(actor.id, _LINES_LOST)
            if request.kind == "damaged":
                return refusal_screen(_DAMAGED)
            if request.kind == "line":
                return _line(actor, request.text)
            if request.kind == "form":
                title, text = printable(request.title).strip(), printable(request.text).strip()
                is_form = forms.judge(actor, title, text) == "form"
                return forms.submit(actor, title, text) if is_form else None
            return jobs.take(player, actor, request)
    except Refusal as refusal:
        return refusal_screen(refusal)
    except Exception:
        # Not the line itself: logs have more readers than players' secrets should.
        log.exception("A command from %s failed.", request.objid)
        return refusal_screen(APOLOGY)
    finally:
        _in_hand.reset(before)


def _line(actor: Actor, line: str) -> Screen | None:
    pasted = _PASTED.fullmatch(line)
    if pasted and catalog.read_line(pasted[1])[0].name != "+influence":
        pasted = None
    if pasted and not pastes.is_pasting(actor.id):
        return refusal_screen(_NOT_PASTING)
    screen = pastes.take(actor, pasted[2] or "", _run) if pasted else _run(actor, line)
    if screen and screen.paste:
        usual = hint(pastes.INSTRUCTIONS)
        return replace(screen, blocks=[_HOW_TO_PASTE if b == usual else b for b in screen.blocks])
    return screen


def _run(actor: Actor, line: str) -> Screen:
    screen = catalog.run_line(actor, line)
    if unsettled.was_overtaken(actor):
        command, rest = catalog.read_line(line)
        text = expand(rest).partition(" ")[2]
        if command.name in ("+influence", "+request") and forms.is_in(actor, text):
            unsettled.note(actor, text, screen)
    return screen


def _when(request: wire.Request, typed_at: datetime) -> Screen:
    what = printable(request.text).split()[0][:40].lower() if request.kind == "line" else "job"
    return reply(hint(f"About your {what} of {times.moment(typed_at, config.zone())}:"))


def _send(player: SoftcodePlayer, actor: Actor, screens: list[Screen]) -> None:
    """The reader's notices follow in the same letter, which saves a command."""
    if waiting := notices.waiting(actor):
        screens.append(notices.screen(waiting, actor.now))
        notices.delivered(waiting)
    post.write(player.objid, screens, actor.now, staff_only=actor.is_storyteller)
