"""Diverts a pasting character's lines before Evennia applies nicks, `idle` or any command."""

from collections.abc import Callable
from functools import partial, wraps
from typing import TYPE_CHECKING, Any

import evennia
from django.conf import settings
from django.db import DatabaseError
from evennia.utils import logger

from influence.actor import Actor
from influence.characters import pastes
from influence.host import locks, output, replies, roster
from influence.host.pace import Pace
from influence.text.screens import Quote, Screen, Text, hint, reply

if TYPE_CHECKING:
    from evennia.objects.objects import DefaultObject
    from evennia.server.serversession import ServerSession

InputFunction = Callable[..., None]

# A client's keep-alive is the word "idle" after a silence; in a run of lines it is text.
_KEEP_ALIVE_AFTER_SECONDS = 20
_TOO_FAST = "Lines came faster than this game accepts. Paste a few dozen at a time."
_RELOADED = "The game reloaded, and may have dropped some lines. Paste it all again."
_LINE_LOST = "A line could not be stored. Paste it all again."


def intercept_input() -> None:
    """Wraps whichever `text` input function the host has, so its own keeps working."""
    functions = evennia.SESSION_HANDLER.get_inputfuncs()
    functions["text"] = diverting(functions["text"])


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
        except DatabaseError:
            # Every line of the game passes here, even before our tables have been made.
            logger.log_trace("Influence: cannot read its tables. Run `evennia migrate`.")
    return bool(puppet.ndb.influence_pasting)


def remind(puppet: "DefaultObject") -> None:
    """Someone who left in the middle of a paste would not know why no command works."""
    if is_pasting(puppet):
        last = pastes.last_line(roster.record_id(puppet))
        reminder = Text("You left in the middle of a paste, and it is still open.", "warn")
        so_far: list[str | Quote] = (
            ["Go on from after the last line that arrived:", Quote(last)] if last else []
        )
        output.show(reply(reminder, *so_far, hint(pastes.INSTRUCTIONS)), puppet.sessions.all())


def after_a_reload(puppet: "DefaultObject") -> None:
    """Evennia's own Portal drops whatever is typed meanwhile, which would leave a hole."""
    if is_pasting(puppet) and not getattr(settings, "INFLUENCE_PORTAL_HOLDS_INPUT", False):
        for session in puppet.sessions.all():
            _spoil(session, roster.actor_for(puppet), _RELOADED)


def _take(session: "ServerSession", line: str, pace: Pace) -> None:
    is_idle = line in ("idle", settings.IDLE_COMMAND)
    if is_idle and pace.last_pause > _KEEP_ALIVE_AFTER_SECONDS:
        session.update_session_counters(idle=True)
        return

    def take_line(actor: Actor) -> Screen | None:
        if pace.may_have_lost_lines and not session.ndb.influence_warned:
            _spoil(session, actor, _TOO_FAST)
        try:
            screen = pastes.take(actor, line, partial(locks.run_line, session.puppet))
        except Exception:
            _spoil(session, actor, _LINE_LOST)
            raise
        session.puppet.ndb.influence_pasting = screen is None
        return screen

    replies.answer(session.puppet, session, take_line)
    session.update_session_counters()


def _spoil(session: "ServerSession", actor: Actor, fault: str) -> None:
    """Says so at once, since the closing dot may be among the lines that were lost."""
    session.ndb.influence_warned = True
    warning = Text(f"This paste cannot be used. {fault}", "bad")
    output.show(reply(warning, hint(f"Type {pastes.CANCEL} first.")), [session])
    pastes.spoil(actor.id, fault)
