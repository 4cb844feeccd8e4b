"""Command tables. A switch is a function from (actor, arguments) to a screen.

Its docstring is its help: see text/help.py.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from influence import limits
from influence.actor import Actor, Role
from influence.errors import Refusal
from influence.text import names
from influence.text.escapes import expand
from influence.text.help import Help
from influence.text.screens import (
    GAP,
    Block,
    Heading,
    Screen,
    Text,
    hint,
    refusal_screen,
)

Handler = Callable[[Actor, str], Screen]

_SWITCH_AND_ARGUMENTS = re.compile(r"((?:/[^\s/=]*)*)(.*)", re.DOTALL)
_AUDIENCES = {Role.STORYTELLER: "Storytellers", Role.STAFF: "Staff"}


@dataclass(frozen=True)
class Switch:
    names: tuple[str, ...]
    role: Role
    handler: Handler
    help: Help


@dataclass(eq=False)
class Command:
    name: str
    about: str
    aliases: tuple[str, ...] = ()
    switches: list[Switch] = field(default_factory=list)

    def switch(self, *spellings: str, role: Role = Role.PLAYER) -> Callable[[Handler], Handler]:
        """Adds a switch under its name and synonyms; "" is the bare command.

        `role` keeps it out of others' help and prefixes. The service must still check.
        """

        def add(handler: Handler) -> Handler:
            self.switches.append(Switch(spellings, role, handler, Help.of(handler)))
            return handler

        return add

    def run(self, actor: Actor, typed: str) -> Screen:
        """Carries out `typed`: everything after the command's name, escapes and all."""
        try:
            return self._run(actor, limits.within(typed, limits.LINE_LENGTH, "That line"))
        except Refusal as refusal:
            return refusal_screen(refusal)

    def help(self, role: Role, topic: str = "") -> Screen:
        """An overview for this role, or one switch in full."""
        if topic:
            return self._switch_help(self._find(topic, role))
        blocks: list[Block] = [Text(self.about)]
        for audience in Role:
            switches = [switch for switch in self.switches if switch.role == audience <= role]
            if switches:
                blocks.append(Heading(_AUDIENCES[audience]) if audience else GAP)
            blocks += [block for switch in switches for block in switch.help.in_brief()]
        shown = [switch for switch in self.switches if switch.role <= role]
        blocks.append(Heading("Examples"))
        blocks += [Text(example) for switch in shown[:4] for example in switch.help.examples[:1]]
        blocks += [GAP, hint(f"{self.name}/help <switch> explains one switch, with examples.")]
        return Screen(blocks, f"Help: {self.name}")

    def _run(self, actor: Actor, typed: str) -> Screen:
        parts = _SWITCH_AND_ARGUMENTS.fullmatch(expand(typed))
        assert parts is not None
        spelling, arguments = parts[1].strip("/").lower(), parts[2].strip()
        if spelling == "help":
            return self.help(actor.role, arguments.lstrip("/"))
        switch = self._find(spelling, actor.role)
        with switch.help.explaining_usage():
            return switch.handler(actor, arguments)

    def _find(self, spelling: str, role: Role) -> Switch:
        for switch in self.switches:
            if spelling in switch.names:
                role.require(switch.role)
                return switch
        options = {
            f"/{name}": switch
            for switch in self.switches
            if switch.role <= role
            for name in switch.names
            if name and name.count("/") == spelling.count("/")
        }
        missing = f"{self.name} has no switch"
        return names.pick(f"/{spelling}", options, missing, f"{self.name}/help lists them.")

    def _switch_help(self, switch: Switch) -> Screen:
        blocks = switch.help.in_full([f"/{name}" for name in switch.names[1:] if name])
        return Screen(blocks, f"Help: {self.name}/{switch.names[0]}".rstrip("/"))
