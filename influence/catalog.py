"""The commands that a way in offers, and how a typed line reaches one."""

import re
from dataclasses import replace
from functools import cache

from influence.core import config, wayin
from influence.core.actor import Actor
from influence.core.dispatch import Command
from influence.cycles import engines
from influence.errors import Refusal
from influence.host import helptext, options
from influence.host.naming import Naming, settle
from influence.text import names
from influence.text.screens import Screen, refusal_screen

INFLUENCE = Command("+influence")

_NAME_AND_REST = re.compile(r"\s*([^\s/]*)(.*)", re.DOTALL)
_FIRST_SWITCH_AND_REST = re.compile(r"/([^\s/=]+)(.*)", re.DOTALL)


def commands() -> tuple[Command, ...]:
    """The commands of the features and rulesets that are in play. +influence is first."""
    try:
        tables = config.parts(Command)
    except Refusal:  # faulty house rules, which each command will then explain
        tables = config.default_parts(Command)
    return _joined((*tables, *wayin.current.commands))


@cache
def _joined(tables: tuple[Command, ...]) -> tuple[Command, ...]:
    """Makes one command of the tables that share a name. Help lists switches in this order."""
    joined = {INFLUENCE.name: Command(INFLUENCE.name)}
    for table in dict.fromkeys(tables):
        command = joined.setdefault(table.name, Command(table.name))
        command.about = command.about or table.about
        command.aliases += table.aliases
        command.for_storytellers = command.for_storytellers or table.for_storytellers
        command.basics += table.basics
        command.explain = command.explain or table.explain
        command.reword = command.reword or table.reword
        theirs = {name: switch for switch in table.switches for name in switch.names}
        taken = {name for switch in command.switches for name in switch.names}
        command.switches = [
            *(
                engines.shared(switch, twin) if (twin := theirs.get(switch.names[0])) else switch
                for switch in command.switches
            ),
            *(switch for switch in table.switches if switch.names[0] not in taken),
        ]
    return tuple(joined.values())


def naming() -> Naming:
    """A way in passes every screen through this one's `spell` before it shows it."""
    way_in = wayin.current
    return settle(commands(), _renaming(options.current(), way_in.renamed), way_in.host_names)


@cache
def _renaming(chosen: options.Options, renamed: tuple[tuple[str, str], ...]) -> options.Options:
    return replace(chosen, names={**chosen.names, **dict(renamed)}) if renamed else chosen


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
