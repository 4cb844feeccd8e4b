"""Command tables. A switch is a function from (actor, arguments) to a screen.

Its docstring is its help: see text/help.py.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from influence.core import limits
from influence.core.actor import Actor, Role, answering
from influence.errors import Refusal
from influence.text import names
from influence.text.escapes import expand
from influence.text.help import Help, with_mentions
from influence.text.marks import mention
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
_FEW = 8  # switches, which help lists in full


@dataclass(frozen=True)
class Switch:
    names: tuple[str, ...]
    role: Role
    handler: Handler
    help: Help


@dataclass(eq=False)
class Command:
    """A table of switches. The catalog joins the tables that have one name into one command."""

    name: str
    about: str = ""
    aliases: tuple[str, ...] = ()
    switches: list[Switch] = field(default_factory=list)
    # Gets a switch that is not in the table and its arguments, and may give both back reworded.
    reword: Callable[[str, str], tuple[str, str] | None] | None = None
    # Gets a role and a word that names no switch, and may have a page of help on it.
    explain: Callable[[Role, str], Screen | None] | None = None
    # The switches that a newcomer needs. If there are any, help only counts the others.
    basics: tuple[str, ...] = ()
    for_storytellers: str = ""  # a last line of help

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
            with answering(actor):
                return self._run(actor, limits.within(typed, limits.LINE_LENGTH, "That line"))
        except Refusal as refusal:
            return refusal_screen(refusal)

    def help(self, role: Role, topic: str = "") -> Screen:
        """An overview for this role, every switch for "full", or one switch at length."""
        is_a_switch = any(topic.lower() in switch.names for switch in self.switches)
        if not topic or (topic.lower() in ("full", "all") and not is_a_switch):
            return self._overview(role, in_full=bool(topic))
        lesson = self.explain(role, topic) if self.explain and not is_a_switch else None
        try:
            return lesson or self._switch_help(self._find(topic, role))
        except Refusal:
            if is_a_switch or not (found := self._mentioning(topic, role)):
                raise
        if len(found) == 1:
            return self._switch_help(found[0])
        blocks = [block for switch in found for block in switch.help.in_brief()]
        return Screen(
            [*blocks, GAP, hint(self._how_to_learn_more())], f"Help: {mention(self.name)}"
        )

    def _mentioning(self, word: str, role: Role) -> list[Switch]:
        """The switches whose help has this word, for someone who asks about "gather" or "dice"."""
        wanted = re.compile(rf"\b{re.escape(word.lower().removesuffix('s'))}s?\b")
        return [
            switch
            for switch in self.switches
            if switch.role <= role
            and wanted.search(" ".join(switch.help.usage + switch.help.paragraphs).lower())
        ]

    def _how_to_learn_more(self) -> str:
        return f"{mention(f'{self.name}/help <switch>')} explains one switch."

    def _overview(self, role: Role, *, in_full: bool) -> Screen:
        usable = [switch for switch in self.switches if switch.role <= role]
        basic = [switch for switch in usable if switch.names[0] in self.basics]
        shown = usable if in_full or not basic or len(usable) <= _FEW else basic
        blocks: list[Block] = [Text(with_mentions(self.about))]
        for audience in Role:
            switches = [switch for switch in shown if switch.role == audience]
            if switches:
                blocks.append(Heading(_AUDIENCES[audience]) if audience else GAP)
            blocks += [block for switch in switches for block in switch.help.in_brief()]
        examples = [each for switch in shown for each in switch.help.examples[:1] if " " in each]
        if examples:
            blocks += [Heading("Examples"), *map(Text, map(with_mentions, examples[:3]))]
        more = self._how_to_learn_more()
        if rest := len(usable) - len(shown):
            more += f" {mention(f'{self.name}/help full')} lists {rest} more."
        blocks += [GAP, hint(more)]
        if role >= Role.STORYTELLER and self.for_storytellers:
            blocks.append(hint(with_mentions(self.for_storytellers)))
        return Screen(blocks, f"Help: {mention(self.name)}")

    def _run(self, actor: Actor, typed: str) -> Screen:
        parts = _SWITCH_AND_ARGUMENTS.fullmatch(expand(typed))
        assert parts is not None
        spelling, arguments = parts[1].strip("/").lower(), parts[2].strip()
        if spelling == "help":
            return self.help(actor.role, arguments.lstrip("/"))
        if self.reword and not any(spelling in switch.names for switch in self.switches):
            spelling, arguments = self.reword(spelling, arguments) or (spelling, arguments)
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
        missing = f"{mention(self.name)} has no switch"
        fix = f"{mention(f'{self.name}/help full')} lists them."
        return names.pick(f"/{spelling}", options, missing, fix)

    def _switch_help(self, switch: Switch) -> Screen:
        blocks = switch.help.in_full([f"/{name}" for name in switch.names[1:] if name])
        return Screen(blocks, "Help: " + mention(f"{self.name}/{switch.names[0]}".rstrip("/")))
