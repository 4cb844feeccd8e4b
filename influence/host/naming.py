"""What our commands are called in this game, and our own words reworded to match.

The rest of the plugin writes "+note/add". Where the game has a +note of its own, that has to
reach the reader as "+influence/note/add".
"""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from django.conf import settings

from influence.dispatch import Command
from influence.errors import Refusal
from influence.host.options import Options
from influence.text.screens import Block, Screen, Text, Verbatim

ROOT = "+influence"
_SPARE_ROOTS = ("+inf", "+downtime")

_MENTION = r"(?<![\w+/])\+[a-z]+\b"
# Users' words come into our sentences in double quotes, and may hold more of them.
_QUOTED_OR_MENTION = re.compile(rf'"[^"]*"|{_MENTION}')
_UNEVENLY_QUOTED_OR_MENTION = re.compile(rf'".*"|{_MENTION}', re.DOTALL)
_SENTENCE = re.compile(r'(?:"[^"]*"|.)+?(?:[.?!] |\Z)', re.DOTALL)
_TO_RETYPE = re.compile(r"\A(?:\+note(?=/(?:set|staffnote) )|\+influence(?=/add ))")
_HELP_TITLE = "Help: "


@dataclass(frozen=True)
class Naming:
    """`keys` has each command's top-level names, and none for one that stands aside.

    `changed` has the spellings that do not work here, each with the one that does, or with
    None if that feature is off.
    """

    keys: Mapping[Command, Sequence[str]]
    changed: Mapping[str, str | None]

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

    def reword(self, screen: Screen) -> Screen:
        """Only our paragraphs. Quotes, tables, fields and headings hold users' text."""
        if not self.changed:
            return screen
        blocks = [new for old in screen.blocks for new in self._block(old)]
        is_help = screen.title.startswith(_HELP_TITLE)
        title = self.reword_text(screen.title) if is_help else screen.title
        return replace(screen, blocks=blocks, title=title)

    def reword_text(self, text: str) -> str:
        """A sentence that points to a feature which is off is left out."""
        pattern = _UNEVENLY_QUOTED_OR_MENTION if text.count('"') % 2 else _QUOTED_OR_MENTION
        if any(map(self._is_off, pattern.findall(text))):
            sentences = _SENTENCE.findall(text)
            kept = (s for s in sentences if not any(map(self._is_off, pattern.findall(s))))
            text = "".join(kept).rstrip()
        return pattern.sub(lambda found: self.changed.get(found[0]) or found[0], text)

    def _is_off(self, spelling: str) -> bool:
        return self.changed.get(spelling, spelling) is None

    def _block(self, block: Block) -> list[Block]:
        match block:
            case Text(text) if text:
                text = self.reword_text(text)
                return [replace(block, text=text)] if text else []
            case Verbatim(text):
                return [Verbatim(_TO_RETYPE.sub(lambda found: self.reword_text(found[0]), text))]
        return [block]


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
