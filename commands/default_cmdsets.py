"""Evennia's own commands. The plugin adds its commands to the character's at start-up."""

from evennia.commands.default import cmdset_character
from evennia.commands.default.cmdset_account import AccountCmdSet
from evennia.commands.default.cmdset_session import SessionCmdSet
from evennia.commands.default.cmdset_unloggedin import UnloggedinCmdSet

from influence.host.commands import HelpCommand

__all__ = ["AccountCmdSet", "CharacterCmdSet", "SessionCmdSet", "UnloggedinCmdSet"]


class CharacterCmdSet(cmdset_character.CharacterCmdSet):
    """What a character in this game can type."""

    def at_cmdset_creation(self) -> None:
        super().at_cmdset_creation()
        self.add(HelpCommand)
