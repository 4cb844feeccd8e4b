"""Where the features are put together: every command that a way in should offer."""

import re
from functools import cache
from importlib import import_module

from influence import config
from influence.actor import Actor
from influence.cycles.commands import CYCLE, INFLUENCE
from influence.cycles.ledger.joining import joined
from influence.cycles.submissions import Submissions
from influence.dispatch import Command
from influence.errors import Refusal
from influence.host import helptext, options
from influence.host.naming import Naming, settle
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
    "influence.web.commands",
):
    import_module(_module)

note_kinds.registered.extend(assetnotes.KINDS)
request_kinds.registered.append(Submissions())

_NAME_AND_REST = re.compile(r"\s*([^\s/]*)(.*)", re.DOTALL)
_FIRST_SWITCH_AND_REST = re.compile(r"/([^\s/=]+)(.*)", re.DOTALL)

# The names of the game's own commands. A way in fills this as it starts.
host_names: set[str] = set()


def commands() -> tuple[Command, ...]:
    """Those of the rulesets that the house rules choose. +influence is first."""
    try:
        ledger = tuple(game.key for game in config.ledger_rulesets())
        return _commands(windowed=config.has_windows(), ledger=ledger)
    except Refusal:  # faulty house rules, which each command will then explain
        return _commands(windowed=True, ledger=())


@cache
def _commands(*, windowed: bool, ledger: tuple[str, ...]) -> tuple[Command, ...]:
    influence, cycle = (
        joined(each, windowed=windowed) if ledger else each for each in (INFLUENCE, CYCLE)
    )
    every = (influence, ASSETS, *notes.COMMANDS, *requests.COMMANDS, cycle, DOMAIN, ROLL, NPC)
    return tuple(each for each in every if windowed or each not in (ASSETS, DOMAIN, ROLL))


def naming() -> Naming:
    """A way in passes every screen through this one's `reword` before it shows it."""
    return settle(commands(), options.current(), frozenset(host_names))


def run_line(actor: Actor, line: str) -> Screen:
    """Carries out a whole typed line, such as "+note/add Plan=Wait"."""
    try:
        command, rest = read_line(line)
    except Refusal as refusal:
        return refusal_screen(refusal)
    return command.run(actor, rest)


def read_line(line: str) -> tuple[Command, str]:
    """The command that a line is for, by our name or this game's, and the rest of the line."""
    parts = _NAME_AND_REST.fullmatch(line)
    assert parts is not None
    typed, rest = parts.groups()
    here = naming()
    known = here.commands
    command = known.get(typed.lower().removeprefix("+"))
    if command is None:
        advice = names.did_you_mean(typed, [each.name for each in here.keys])
        raise Refusal(f"There is no command {names.quoted(typed)}.{advice}")
    while command.name == INFLUENCE.name and (inner := _FIRST_SWITCH_AND_REST.fullmatch(rest)):
        if inner[1].lower() not in known:
            break
        command, rest = known[inner[1].lower()], inner[2]
    return command, rest


@INFLUENCE.switch("commands")
def list_commands(actor: Actor, typed: str) -> Screen:
    """+influence/commands [<command>[/<switch>]]

    Lists the commands for notes, assets, the calendar and the rest, or explains one. Each of
    them also works as a switch of this one.

    Example: +influence/commands
    Example: +influence/commands note/add
    """
    return helptext.help_screen(naming(), actor.role, typed, "+influence/commands")
