"""Where the features are put together: every command that a way in should offer."""

import re
from importlib import import_module

from influence.actor import Actor
from influence.cycles.commands import CYCLE, INFLUENCE
from influence.cycles.submissions import Submissions
from influence.dispatch import Command
from influence.errors import Refusal
from influence.notes import commands as notes
from influence.notes import kinds as note_kinds
from influence.npcs.commands import NPC
from influence.requests import commands as requests
from influence.requests import kinds as request_kinds
from influence.rulesets.v20.commands.assets import ASSETS
from influence.rulesets.v20.commands.domain import DOMAIN
from influence.rulesets.v20.commands.roll import ROLL
from influence.rulesets.v20.services import assetnotes
from influence.text import names
from influence.text.screens import Screen, refusal_screen

# These add their switches to +influence and +cycle, in the order in which help lists them.
for _module in (
    "influence.rulesets.v20.commands.orders",
    "influence.cycles.commands.reports",
    "influence.rulesets.v20.commands.sheets",
    "influence.rulesets.v20.commands.means",
    "influence.cycles.commands.calendar",
    "influence.cycles.commands.desk",
    "influence.cycles.commands.oversight",
    "influence.rulesets.v20.commands.rumours",
):
    import_module(_module)

note_kinds.registered.extend(assetnotes.KINDS)
request_kinds.registered.append(Submissions())

_NAME_AND_REST = re.compile(r"\s*([^\s/]*)(.*)", re.DOTALL)


def commands() -> tuple[Command, ...]:
    return (INFLUENCE, ASSETS, *notes.COMMANDS, *requests.COMMANDS, CYCLE, DOMAIN, ROLL, NPC)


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
