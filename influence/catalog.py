"""Where the features are put together: every command that a way in should offer."""

import re
from functools import cache

from influence.actor import Actor
from influence.dispatch import Command
from influence.errors import Refusal
from influence.notes import commands as notes
from influence.requests import commands as requests
from influence.text import names
from influence.text.screens import Screen, refusal_screen

_NAME_AND_REST = re.compile(r"\s*([^\s/]*)(.*)", re.DOTALL)


@cache
def commands() -> tuple[Command, ...]:
    return (*notes.COMMANDS, *requests.COMMANDS)


def run_line(actor: Actor, line: str) -> Screen:
    """Carries out a whole typed line, such as "+note/add Plan=Wait"."""
    parts = _NAME_AND_REST.fullmatch(line)
    assert parts is not None
    typed, rest = parts.groups()
    for command in commands():
        if f"+{typed.lower().removeprefix('+')}" in (command.name, *command.aliases):
            return command.run(actor, rest)
    known = [command.name for command in commands()]
    advice = names.did_you_mean(typed, known)
    return refusal_screen(Refusal(f"There is no command {names.quoted(typed)}.{advice}"))
