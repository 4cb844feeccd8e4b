"""INFLUENCE_LOCKS, checked on every way from an Evennia character to a command."""

from typing import TYPE_CHECKING

from influence import catalog
from influence.core.actor import Actor
from influence.errors import Refusal
from influence.host import options, roster
from influence.text.screens import Screen, refusal_screen

if TYPE_CHECKING:
    from evennia.objects.objects import DefaultObject


def require(puppet: "DefaultObject", actor: Actor, command: str) -> None:
    """Storytellers always pass: a lock such as "approved" is meant for players."""
    for lock in () if actor.is_storyteller else options.current().locks_on(command):
        if not puppet.locks.check_lockstring(puppet, f"cmd:{lock}"):
            raise Refusal(f"{command} is not open to you. Staff can tell you what it takes.")


def run_line(puppet: "DefaultObject", actor: Actor, line: str) -> Screen:
    try:
        command, rest = catalog.read_line(line)
        require(puppet, actor, command.name)
    except Refusal as refusal:
        return refusal_screen(refusal)
    return command.run(actor, rest)


def run_silently(puppet: "DefaultObject", line: str) -> Screen:
    """Carries out a line for a game's own code, which gets the reply and may show it."""
    screen = run_line(puppet, roster.actor_for(puppet), line)
    if screen.paste:
        puppet.ndb.influence_pasting = True
    return catalog.naming().spell(screen)
