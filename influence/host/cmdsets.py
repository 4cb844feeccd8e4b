"""Adds our commands to the host's characters. Where a name is taken, the host keeps it."""

from collections.abc import Iterable

from django.conf import settings
from evennia.commands.cmdset import CmdSet
from evennia.utils import logger
from evennia.utils.utils import class_from_module

from influence import catalog
from influence.core import wayin
from influence.host import patches
from influence.host.commands import TableCommand


class InfluenceCmdSet(CmdSet):
    """Our commands, under the names that are free in this game."""

    key = "Influence"

    def at_cmdset_creation(self) -> None:
        for table, keys in catalog.naming().keys.items():
            if keys:
                named = {"key": keys[0], "aliases": list(keys[1:]), "__module__": __name__}
                about = {"table": table, "__doc__": table.about}
                self.add(type(TableCommand.__name__, (TableCommand,), named | about))


def add_to_host() -> None:
    learn_host_names()
    # Before the host's cmdset depends on it, since faulty settings make this raise.
    for line in renamings():
        logger.log_info(f"Influence: {line}")
    if getattr(settings, "INFLUENCE_ADD_COMMANDS", True):
        patches.extend_cmdset(_cmdset_class(settings.CMDSET_CHARACTER), ours())


def ours() -> list[type]:
    return [type(command) for command in InfluenceCmdSet().commands]


def learn_host_names() -> None:
    """In Evennia, one shared key or alias would replace the host's whole command."""
    paths = (settings.CMDSET_CHARACTER, settings.CMDSET_ACCOUNT, settings.CMDSET_SESSION)
    wayin.current.host_names = frozenset(names_in(_cmdset_class(path)() for path in paths))


def renamings() -> list[str]:
    """A sentence for each command that does not go by its usual name here."""
    naming = catalog.naming()
    return [
        f"this game has its own {table.name}, so ours stands aside. It is {name} here."
        if table.name not in getattr(settings, "INFLUENCE_NAMES", {})
        else f"{table.name} is {name} here."
        for table in naming.keys
        if (name := naming.name_of(table)) != table.name
    ]


def names_in(cmdsets: Iterable[CmdSet]) -> set[str]:
    return {
        name
        for cmdset in cmdsets
        for command in cmdset.commands
        if not isinstance(command, TableCommand)
        for name in (command.key, *command.aliases)
    }


def _cmdset_class(path: str) -> type[CmdSet]:
    found: type[CmdSet] = class_from_module(path, settings.CMDSET_PATHS)
    return found
