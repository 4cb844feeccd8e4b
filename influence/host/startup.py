"""Hooks that Evennia calls as the Server starts. `patches` names this module in its settings."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from evennia.server.signals import SIGNAL_OBJECT_POST_PUPPET
from evennia.utils import logger
from evennia.utils.utils import delay

from influence.core import clock, config, wayin
from influence.cycles import engines
from influence.cycles.windows.services import reminders
from influence.health import record as health
from influence.host import (
    cmdsets,
    courier,
    host_notes,
    online,
    outages,
    output,
    pasting,
    patches,
    roster,
)
from influence.host.patches import recovery

if TYPE_CHECKING:
    from evennia.objects.objects import DefaultObject


class _Server(wayin.WayIn):
    locate = staticmethod(online.locate)
    check_roles = staticmethod(roster.check_roles)
    post_is_waiting = staticmethod(courier.post_is_waiting)
    follows_a_crash = True


def start_plugin_services(server: object) -> None:
    """Runs before any character, and so any cmdset, has been loaded."""
    wayin.attach(_Server())
    _attempt(cmdsets.add_to_host, "add its commands")
    _attempt(roster.catch_up, "read its tables; run `evennia migrate`")
    _attempt(config.house_rules, "read the house rules")
    patches.wrap_typed_lines(pasting.diverting)
    patches.wrap_typed_lines(outages.guarding)
    recovery.steady_timers()
    recovery.outlast_the_database(server)
    recovery.keep_players_through_a_crash()
    host_notes.watch()
    SIGNAL_OBJECT_POST_PUPPET.connect(greet)


def at_server_reload_start() -> None:
    """Evennia calls this or `at_server_cold_start`, except after a crash."""
    _Server.follows_a_crash = False


at_server_cold_start = at_server_reload_start


def at_server_start() -> None:
    if _Server.follows_a_crash:
        _attempt(lambda: health.write(crashed=clock.now()), "record a crash")
    # Those who stayed online through a reload get their sessions back just after this hook.
    delay(0, _welcome_back)


def at_server_stop() -> None:
    courier.clear_sent()


def greet(sender: "DefaultObject", **kwargs: Any) -> None:
    if roster.is_character(sender):
        _attempt(lambda: reminders.at_login(roster.actor_for(sender)), "write a reminder")
        _attempt(lambda: _guide_the_owner(sender), "say what is left to set up")
        courier.deliver(sender)
        pasting.remind(sender)


def _guide_the_owner(puppet: "DefaultObject") -> None:
    if roster.actor_for(puppet).is_owner and (steps := engines.setting_up()):
        output.show(steps, puppet.sessions.all())


def _welcome_back() -> None:
    courier.deliver(*online.characters())
    for puppet in online.characters():
        pasting.after_a_restart(puppet, crashed=_Server.follows_a_crash)


def _attempt(step: Callable[[], object], what: str) -> None:
    """Logs any error, since a fault in a plugin must not keep its host from starting."""
    try:
        step()
    except Exception:
        logger.log_trace(f"Influence could not {what}.")
