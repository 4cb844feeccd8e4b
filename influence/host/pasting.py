"""Diverts a pasting character's lines before Evennia applies nicks, `idle` or any command."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial, wraps
from typing import TYPE_CHECKING, Any

from django import db
from django.conf import settings
from evennia.utils import logger

from influence.characters import pastes
from influence.core.actor import Actor
from influence.host import locks, output, replies, roster
from influence.host.pace import Pace
from influence.text.screens import Quote, Screen, Text, hint, reply

if TYPE_CHECKING:
    from evennia.objects.objects import DefaultObject
    from evennia.server.serversession import ServerSession

InputFunction = Callable[..., None]

# A client's keep-alive is the word "idle" after a silence; in a run of lines it is text.
# Evennia's web client sends it on a timer, however busy the player is.
_KEEP_ALIVE_AFTER_SECONDS = 20
_TOO_FAST = "Lines came faster than this game accepts. Paste a few dozen at a time."
_RESTARTED = "The game restarted, and may have dropped some lines. Paste it all again."
_LINE_LOST = "A line could not be stored. Paste it all again."


def diverting(host_function: InputFunction) -> InputFunction:
    @wraps(host_function)
    def text(session: "ServerSession", *args: Any, **kwargs: Any) -> None:
        if session.ndb.influence_pace is None:
            session.ndb.influence_pace = Pace(settings.MAX_COMMAND_RATE)
        pace = session.ndb.influence_pace
        pace.line_arrived()
        try:
            if args and isinstance(args[0], str) and is_pasting(session.puppet):
                _take(session, args[0].rstrip("\r\n"), pace)
            else:
                session.ndb.influence_warned = False
                host_function(session, *args, **kwargs)
        finally:
            pace.line_handled()

    return text


def is_pasting(puppet: "DefaultObject | None") -> bool:
    """Asks the database once after each start. From then, replies keep it current."""
    if puppet is None:
        return False
    if puppet.ndb.influence_pasting is None:
        puppet.ndb.influence_pasting = False
        try:
            if roster.is_character(puppet):
                puppet.ndb.influence_pasting = pastes.is_pasting(roster.record_id(puppet))
        except db.DatabaseError:
            # Every line of the game passes here, even before our tables have been made.
            logger.log_trace("Influence: cannot read its tables. Run `evennia migrate`.")
    return bool(puppet.ndb.influence_pasting)


def remind(puppet: "DefaultObject") -> None:
    """Tells someone who left in the middle of a paste why no command works."""
    if is_pasting(puppet):
        last = pastes.last_line(roster.record_id(puppet))
        reminder = Text("You left in the middle of a paste, and it is still open.", "warn")
        so_far: list[str | Quote] = (
            ["Go on from after the last line that arrived:", Quote(last)] if last else []
        )
        output.show(reply(reminder, *so_far, hint(pastes.INSTRUCTIONS)), puppet.sessions.all())


def after_a_restart(puppet: "DefaultObject", *, crashed: bool) -> None:
    """A crash loses the lines in hand, and Evennia's own Portal drops those typed in a reload."""
    may_have_a_hole = crashed or not getattr(settings, "INFLUENCE_PORTAL_HOLDS_INPUT", False)
    if is_pasting(puppet) and may_have_a_hole:
        for session in puppet.sessions.all():
            _spoil(session, _RESTARTED)


def line_was_lost(session: "ServerSession") -> None:
    puppet = session.puppet
    if puppet and puppet.ndb.influence_pasting and not puppet.ndb.influence_paste_fault:
        _spoil(session, _LINE_LOST)


def is_idle(line: str) -> bool:
    return line.rstrip("\r\n") in ("idle", settings.IDLE_COMMAND)


def _take(session: "ServerSession", line: str, pace: Pace) -> None:
    is_by_timer = not session.protocol_key.startswith(("telnet", "ssh"))
    if is_idle(line) and (is_by_timer or pace.last_pause > _KEEP_ALIVE_AFTER_SECONDS):
        session.update_session_counters(idle=True)
        return

    def take_line(actor: Actor) -> Screen | None:
        if pace.may_have_lost_lines and not session.ndb.influence_warned:
            _spoil(session, _TOO_FAST)
        try:
            _store_fault(session.puppet)
            screen = pastes.take(actor, line, partial(locks.run_line, session.puppet))
        except Exception:
            _spoil(session, _LINE_LOST)
            raise
        session.puppet.ndb.influence_pasting = screen is None
        return screen

    replies.answer(session.puppet, session, take_line)
    session.update_session_counters()


def _spoil(session: "ServerSession", fault: str) -> None:
    """Says so at once, since the closing dot may be among the lines that were lost."""
    session.ndb.influence_warned = True
    warning = Text(f"This paste cannot be used. {fault}", "bad")
    output.show(reply(warning, hint(f"Type {pastes.CANCEL} first.")), [session])
    session.puppet.ndb.influence_paste_fault = fault
    with suppress(db.Error):  # the paste's next line will store it
        _store_fault(session.puppet)


def _store_fault(puppet: "DefaultObject") -> None:
    if fault := puppet.ndb.influence_paste_fault:
        pastes.spoil(roster.record_id(puppet), fault)
        puppet.ndb.influence_paste_fault = None
