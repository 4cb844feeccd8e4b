"""Evennia's own commands. The plugin adds its commands to the character's at start-up."""

from evennia.commands.default import cmdset_character
from evennia.commands.default.cmdset_account import AccountCmdSet
from evennia.commands.default.cmdset_session import SessionCmdSet
from evennia.commands.default.cmdset_unloggedin import UnloggedinCmdSet

from influence.core.actor import Actor
from influence.host import locks
from influence.host.commands import HelpCommand, InfluenceCommand
from influence.text.screens import Screen

__all__ = ["AccountCmdSet", "CharacterCmdSet", "SessionCmdSet", "UnloggedinCmdSet"]


class Shortcut(InfluenceCommand):
    """+sheet and +report, which players of other games type, for those switches of +influence."""

    key = "+sheet"
    aliases = ["+report"]
    auto_help = False

    def reply_to(self, actor: Actor) -> Screen:
        switch = self.cmdname.lstrip("+")
        return locks.run_line(self.caller, actor, f"+influence/{switch}{self.args}")


class CharacterCmdSet(cmdset_character.CharacterCmdSet):
    """What a character in this game can type."""

    def at_cmdset_creation(self) -> None:
        super().at_cmdset_creation()
        self.add([HelpCommand, Shortcut])
