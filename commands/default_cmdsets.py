"""Evennia's own commands. The plugin adds its commands to the character's at start-up."""

from evennia.commands.default import cmdset_character
from evennia.commands.default.cmdset_account import AccountCmdSet
from evennia.commands.default.cmdset_session import SessionCmdSet
from evennia.commands.default.cmdset_unloggedin import UnloggedinCmdSet

__all__ = ["AccountCmdSet", "CharacterCmdSet", "SessionCmdSet", "UnloggedinCmdSet"]


class CharacterCmdSet(cmdset_character.CharacterCmdSet):
    """What a character in this game can type."""
