"""Evennia's own commands. The plugin adds its commands to the character's at start-up."""

from evennia.commands.default import admin, cmdset_character
from evennia.commands.default.cmdset_account import AccountCmdSet
from evennia.commands.default.cmdset_session import SessionCmdSet
from evennia.commands.default.cmdset_unloggedin import UnloggedinCmdSet

from influence.core.actor import Actor
from influence.host import locks, roles
from influence.host.commands import HelpCommand, InfluenceCommand
from influence.text.screens import Screen

__all__ = ["AccountCmdSet", "CharacterCmdSet", "SessionCmdSet", "UnloggedinCmdSet"]


class Shortcut(InfluenceCommand):
    """What players of other games type, for those switches of +influence."""

    key = "+sheet"
    aliases = ["+report", "+dossier", "+orders"]
    auto_help = False

    def reply_to(self, actor: Actor) -> Screen:
        switch = self.cmdname.lstrip("+")
        return locks.run_line(self.caller, actor, f"+influence/{switch}{self.args}")


class Perm(admin.CmdPerm):
    __doc__ = admin.CmdPerm.__doc__  # its help

    def func(self) -> None:
        """Warns when a role is given where it counts for nothing."""
        super().func()
        is_for_a_character = not (self.switches or self.lhs.startswith("*"))
        if is_for_a_character and roles.granted_by(self.rhslist):
            self.msg(
                "Storytellers and staff are named by account, so that gives no role. Type: "
                f"perm/account {self.lhs} = {self.rhs}"
            )


class CharacterCmdSet(cmdset_character.CharacterCmdSet):
    """What a character in this game can type."""

    def at_cmdset_creation(self) -> None:
        super().at_cmdset_creation()
        self.add([HelpCommand, Shortcut, Perm])
