"""What our commands are called in this game.

The rest of the plugin writes `mention("+note/add")`. Where the game has a +note of its own, that
has to reach the reader as "+influence/note/add".
"""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from django.conf import settings

from influence.core.dispatch import Command
from influence.errors import Refusal
from influence.host.options import Options
from influence.text.marks import Mark, spans
from influence.text.screens import Block, Cell, Fields, Screen, Span, Table, Text, Verbatim

ROOT = "+influence"
_SPARE_ROOTS = ("+inf", "+downtime")
_QUEUE = ("+request", "+myjobs", "+jobs")

_COMMAND_NAME = re.compile(r"\+?\w*")


@dataclass(frozen=True)
class Naming:
    """`keys` has each command's top-level names, and none for one that stands aside.

    `changed` has the spellings that do not work here, each with the one that does, or with
    None if that feature is off.
    """

    keys: Mapping[Command, Sequence[str]]
    changed: Mapping[str, str | None]
    served: Collection[str] = ()  # the game's own commands that do the work of ours

    @cached_property
    def commands(self) -> Mapping[str, Command]:
        """By each of our names and this game's, without its plus sign."""
        return {
            name.removeprefix("+"): command
            for command, keys in self.keys.items()
            for name in (command.name, *command.aliases, *keys)
        }

    def name_of(self, command: Command) -> str:
        return self.changed.get(command.name) or command.name

    def spell(self, screen: Screen) -> Screen:
        """The screen with each mention as it is typed here. Quotes hold only users' text."""
        if not self.changed:
            return screen
        blocks = [new for old in screen.blocks for new in self._block(old)]
        return replace(screen, blocks=blocks, title=self.spell_text(screen.title))

    def spell_text(self, text: str) -> str:
        return "".join(
            self.spell_line(span) or span if mark is Mark.COMMAND else span
            for mark, span in spans(text, lambda line: self.spell_line(line) is not None)
        )

    def spell_line(self, line: str) -> str | None:
        """None if the command's feature is off."""
        if line.partition(" ")[0] in self.served:
            return line
        ours = _COMMAND_NAME.findall(line)[0]
        here = self.changed.get(ours, ours)
        return here and here + line.removeprefix(ours)

    def _block(self, block: Block) -> list[Block]:
        match block:
            case Text(text) | Verbatim(text) if text:
                text = self.spell_text(text)
                return [replace(block, text=text)] if text else []
            case Fields(rows):
                return [replace(block, rows=[(label, self._cell(cell)) for label, cell in rows])]
            case Table(_, rows):
                return [replace(block, rows=[list(map(self._cell, row)) for row in rows])]
        return [block]

    def _cell(self, cell: Cell) -> Span:
        text, tone = Span(cell) if isinstance(cell, str) else cell
        return Span(self.spell_text(text), tone)


@lru_cache(maxsize=1)
def settle(commands: tuple[Command, ...], options: Options, host_names: frozenset[str]) -> Naming:
    """`commands` is all of ours, and begins with +influence."""
    _require_distinct(commands, options)
    taken = set(map(_bare, host_names))
    keys = {
        command: _keys(command, options, taken)
        for command in commands
        if not options.is_off(command.name)
    }
    if any(_bare(options.names.get(name, name) or "") in taken for name in _QUEUE):
        # What one of ours filed would wait in a queue that the game's staff do not read.
        together = {*_QUEUE, "+bug"} - set(options.names)
        keys |= {command: [] for command in keys if command.name in together}
    root = commands[0]
    keys[root] = keys[root] or _spare_root(taken)
    changed: dict[str, str | None] = {}
    for command in commands:
        for spelling in (command.name, *command.aliases):
            if command not in keys:
                changed[spelling] = None
            elif not keys[command]:
                changed[spelling] = f"{keys[root][0]}/{spelling[1:]}"
            elif spelling not in keys[command]:
                changed[spelling] = keys[command][0]
    return Naming(keys, changed)


def _keys(command: Command, options: Options, taken: Collection[str]) -> list[str]:
    """Aliases go aside with their command: our +notes beside the host's +note would mislead."""
    key = options.names.get(command.name, command.name)
    if key is None or _bare(key) in taken:
        return []
    aliases = command.aliases if key == command.name else ()
    return [key, *(alias for alias in aliases if _bare(alias) not in taken)]


def _spare_root(taken: Collection[str]) -> list[str]:
    for name in _SPARE_ROOTS:
        if _bare(name) not in taken:
            return [name]
    raise Refusal(
        f"This game has taken every name for {ROOT}. "
        f'Choose one, as in INFLUENCE_NAMES = {{"{ROOT}": "+schemes"}}.'
    )


def _require_distinct(commands: Sequence[Command], options: Options) -> None:
    holders = {_bare(name): each.name for each in commands for name in (each.name, *each.aliases)}
    for command, name in options.names.items():
        if name and holders.setdefault(_bare(name), command) != command:
            raise Refusal(
                f"INFLUENCE_NAMES cannot call {command} {name}, which is a name of "
                f"{holders[_bare(name)]}. Choose another."
            )


def _bare(name: str) -> str:
    """Evennia lets `+roll` reach a host's `roll` or `@roll`, and it must go on doing so."""
    return name.lstrip(settings.CMD_IGNORE_PREFIXES)
