"""Adds our commands to the host's characters. Where a name is taken, the host keeps it."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.conf import settings
from evennia.commands.cmdset import CmdSet
from evennia.utils import logger
from evennia.utils.utils import class_from_module

from influence import catalog
from influence.dispatch import Command
from influence.host.commands import HelpCommand, InfluenceCommand, TableCommand


def add_to_host() -> None:
    paths = (settings.CMDSET_CHARACTER, settings.CMDSET_ACCOUNT, settings.CMDSET_SESSION)
    character, account, session = (class_from_module(path, settings.CMDSET_PATHS) for path in paths)
    taken = names_in([character(), account(), session()])
    extend(character, adapters(catalog.commands(), taken))


def names_in(cmdsets: Iterable[CmdSet]) -> set[str]:
    commands = [command for cmdset in cmdsets for command in cmdset.commands]
    return {name for command in commands for name in (command.key, *command.aliases)}


def extend(cmdset_class: type[CmdSet], commands: Sequence[type[InfluenceCommand]]) -> None:
    host_creation = cmdset_class.at_cmdset_creation

    def at_cmdset_creation(self: CmdSet) -> None:
        host_creation(self)
        self.add(commands)

    cmdset_class.at_cmdset_creation = at_cmdset_creation


def adapters(tables: Sequence[Command], taken: set[str]) -> list[type[InfluenceCommand]]:
    """In Evennia, one shared key or alias would replace the host's whole command."""
    offered = [table for table in tables if _is_free(table.name, taken)]
    commands = [
        _subclass(
            TableCommand,
            [table.name, *(alias for alias in table.aliases if _is_free(alias, taken))],
            taken,
            table=table,
            __doc__=table.about,
        )
        for table in offered
    ]
    if _is_free(HelpCommand.key, taken | {table.name for table in offered}):
        commands.append(_subclass(HelpCommand, [HelpCommand.key], taken, tables=offered))
    return commands


def _is_free(name: str, taken: set[str]) -> bool:
    if name in taken:
        logger.log_info(f"Influence: this game has its own {name}, so ours stands aside.")
    return name not in taken


def _subclass(
    base: type[InfluenceCommand], names: list[str], taken: set[str], **attributes: Any
) -> type[InfluenceCommand]:
    attributes |= {
        "__module__": __name__,
        "key": names[0],
        "aliases": names[1:],
        "needs_prefix": not _unprefixed(names).isdisjoint(_unprefixed(taken)),
    }
    return type(base.__name__, (base,), attributes)


def _unprefixed(names: Iterable[str]) -> set[str]:
    return {name.lstrip(settings.CMD_IGNORE_PREFIXES) for name in names}
