"""The command tables' help, for `+help` and for Evennia's own `help`."""

import re
from dataclasses import replace

from influence.core.actor import Role
from influence.core.dispatch import Command
from influence.host.naming import ROOT, Naming
from influence.text import names
from influence.text.help import first_sentence, with_mentions
from influence.text.layout import as_text
from influence.text.marks import mention
from influence.text.screens import GAP, Screen, Table, hint

_COMMAND_AND_SWITCH = re.compile(r"[\s/]*\+?([^\s/]*)[\s/]*(.*?)\s*", re.DOTALL)


def may_use(table: Command, role: Role) -> bool:
    return any(switch.role <= role for switch in table.switches)


def help_screen(naming: Naming, role: Role, topic: str, asked_with: str) -> Screen:
    """The index, a command's overview for "note", or one switch for "note/add"."""
    usable = [table for table in naming.keys if may_use(table, role)]
    if not topic.strip():
        rows = [
            (naming.name_of(table), with_mentions(first_sentence(table.about))) for table in usable
        ]
        more = f"{mention(asked_with)} <command> lists its switches, and <command>/<switch> "
        more += "explains one."
        return Screen([Table(("Command", "For"), rows), GAP, hint(more)], "Help")
    options = {
        name.removeprefix("+"): table
        for table in usable
        for name in (table.name, *table.aliases, *naming.keys[table])
    }
    typed, switch = _command_and_switch(topic)
    fix = f"{mention(asked_with)} lists the commands."
    table = names.pick(typed, options, "There is no help on", fix)
    inner, inner_switch = _command_and_switch(switch)
    if table.name == ROOT and inner in options:
        table, switch = options[inner], inner_switch
    return table.help(role, switch)


def help_entry(naming: Naming, table: Command, role: Role, width: int, *, plain: bool) -> str:
    """In Evennia's format, with a subtopic for each switch, so that `help +note/add` works."""

    def text(screen: Screen) -> str:
        # Evennia draws its own frame, and reads colour codes.
        unframed = replace(naming.spell(screen), title="")
        return as_text(unframed, width, plain=plain).replace("|", "||")

    def switches(of: Command, marks: str) -> list[str]:
        return [
            f"{marks} {name}\n\n{text(of.help(role, name))}"
            for switch in of.switches
            for name in switch.names[:1]
            if name and "/" not in name and switch.role <= role
        ]

    subtopics = switches(table, "##")
    for other, keys in naming.keys.items():
        if table.name == ROOT and not keys and may_use(other, role):
            subtopics += [f"## {other.name[1:]}\n\n{text(other.help(role))}"]
            subtopics += switches(other, "###")
    overview = text(table.help(role))
    return "\n\n".join([overview, "# SUBTOPICS", *subtopics]) if subtopics else overview


def _command_and_switch(topic: str) -> tuple[str, str]:
    parts = _COMMAND_AND_SWITCH.fullmatch(topic.lower())
    assert parts is not None
    return parts[1], parts[2]
