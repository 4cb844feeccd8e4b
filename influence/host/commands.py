"""Evennia commands over our command tables. The tables do all the parsing."""

from typing import TYPE_CHECKING, Any

from evennia.commands.command import Command as EvenniaCommand

from influence import catalog
from influence.core.actor import Actor
from influence.core.dispatch import Command
from influence.host import helptext, locks, output, replies, roles
from influence.text.layout import DEFAULT_WIDTH
from influence.text.screens import Screen

if TYPE_CHECKING:
    from evennia.objects.objects import DefaultObject


class InfluenceCommand(EvenniaCommand):
    locks = "cmd:all()"
    # Not "Influence", or `help +influence` would find the category and not the command.
    help_category = "Between scenes"
    arg_regex = r"[\s/]|$"

    def func(self) -> None:
        replies.answer(self.caller, self.session, self.reply_to)

    def reply_to(self, actor: Actor) -> Screen:
        raise NotImplementedError


class TableCommand(InfluenceCommand):
    table: Command

    def reply_to(self, actor: Actor) -> Screen:
        return locks.run_line(self.caller, actor, self.table.name + self.args)

    def get_help(self, caller: "DefaultObject", cmdset: object) -> str:
        sessions = caller.sessions.all()
        return helptext.help_entry(
            catalog.naming(),
            self.table,
            roles.role_in_play(caller),
            min(map(output.width_of, sessions), default=DEFAULT_WIDTH),
            plain=any(map(output.reads_aloud, sessions)),
        )


class HelpCommand(InfluenceCommand):
    """+influence/commands by a shorter name.

    The plugin never adds this by itself, since `+help` reaches a game's own `help`.
    """

    key = "+help"
    # Kept out of Evennia's index, where it would answer `help help`.
    auto_help = False

    def match(self, cmdname: str, include_prefixes: bool = True) -> Any:
        """Matches `+help` only, and leaves plain `help` to the game."""
        return super().match(cmdname) if include_prefixes else (None, None)

    def reply_to(self, actor: Actor) -> Screen:
        return helptext.help_screen(catalog.naming(), actor.role, self.args, self.key)
