"""The command tables' help, for `+help` and for Evennia's own `help`."""

import re
from collections.abc import Sequence
from dataclasses import replace

from influence.actor import Role
from influence.dispatch import Command
from influence.text import names
from influence.text.layout import as_text
from influence.text.screens import GAP, Screen, Table, hint

_COMMAND_AND_SWITCH = re.compile(r"\s*\+?([^\s/]*)[\s/]*(.*?)\s*", re.DOTALL)


def may_use(table: Command, role: Role) -> bool:
    return any(switch.role <= role for switch in table.switches)


def help_screen(tables: Sequence[Command], role: Role, topic: str) -> Screen:
    """The index, a command's overview for "note", or one switch for "note/add"."""
    usable = [table for table in tables if may_use(table, role)]
    parts = _COMMAND_AND_SWITCH.fullmatch(topic)
    assert parts is not None
    typed, switch = parts.groups()
    if not typed:
        index = Table(("Command", "For"), [(table.name, table.about) for table in usable])
        more = hint(
            "+help <command> lists its switches, and +help <command>/<switch> explains one."
        )
        return Screen([index, GAP, more], "Help")
    options = {name: table for table in usable for name in (table.name, *table.aliases)}
    table = names.pick(f"+{typed}", options, "There is no help on", "+help lists the commands.")
    return table.help(role, switch.lower())


def help_entry(table: Command, role: Role, width: int, *, plain: bool) -> str:
    """In Evennia's format, with a subtopic for each switch, so that `help +note/add` works."""

    def text(topic: str = "") -> str:
        # Evennia draws its own frame, and reads colour codes.
        unframed = replace(table.help(role, topic), title="")
        return as_text(unframed, width, plain=plain).replace("|", "||")

    subtopics = [
        f"## {name}\n\n{text(name)}"
        for switch in table.switches
        for name in switch.names[:1]
        if name and "/" not in name and switch.role <= role
    ]
    return "\n\n".join([text(), "# SUBTOPICS", *subtopics]) if subtopics else text()
