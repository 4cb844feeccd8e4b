"""Evennia commands over our command tables. The tables do all the parsing."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from evennia.commands.command import Command as EvenniaCommand

from influence.actor import Actor
from influence.dispatch import Command
from influence.host import helptext, output, replies, roles
from influence.text.layout import DEFAULT_WIDTH
from influence.text.screens import Screen

if TYPE_CHECKING:
    from evennia.objects.objects import DefaultObject


class InfluenceCommand(EvenniaCommand):
    locks = "cmd:all()"
    help_category = "Influence"
    arg_regex = r"[\s/]|$"
    # Evennia lets `roll` mean `+roll`, which must not make a host's `@roll` ambiguous.
    needs_prefix = False

    def match(self, cmdname: str, include_prefixes: bool = True) -> Any:
        if self.needs_prefix and not include_prefixes:
            return None, None
        return super().match(cmdname, include_prefixes=include_prefixes)

    def func(self) -> None:
        replies.answer(self.caller, self.session, self.reply_to)

    def reply_to(self, actor: Actor) -> Screen:
        raise NotImplementedError


class TableCommand(InfluenceCommand):
    table: Command

    def reply_to(self, actor: Actor) -> Screen:
        return self.table.run(actor, self.args)

    def get_help(self, caller: "DefaultObject", cmdset: object) -> str:
        sessions = caller.sessions.all()
        return helptext.help_entry(
            self.table,
            roles.role_in_play(caller),
            min(map(output.width_of, sessions), default=DEFAULT_WIDTH),
            plain=any(map(output.reads_aloud, sessions)),
        )


class HelpCommand(InfluenceCommand):
    """
    Lists the influence commands, or explains one.

    Usage:
      +help
      +help <command>[/<switch>]

    Example:
      +help note/add
    """

    key = "+help"
    # Kept out of Evennia's index, where it would answer `help help`.
    auto_help = False
    tables: Sequence[Command] = ()

    def reply_to(self, actor: Actor) -> Screen:
        return helptext.help_screen(self.tables, actor.role, self.args)
