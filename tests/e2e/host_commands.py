"""A host game's own commands, one of which has a name that we want too."""

from evennia.commands.command import Command
from evennia.commands.default import cmdset_account


class HostNote(Command):
    key = "+memo"
    aliases = ["+note"]

    def func(self):
        self.msg("The host's own notes.")


class AccountCmdSet(cmdset_account.AccountCmdSet):
    def at_cmdset_creation(self):
        super().at_cmdset_creation()
        self.add(HostNote)
