"""Hooks that Evennia calls as the Server starts. `apps.py` names this module in its settings."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from evennia.server.signals import SIGNAL_OBJECT_POST_PUPPET
from evennia.utils import logger
from evennia.utils.utils import delay

from influence import config
from influence.characters import notices, presence
from influence.cycles.services import reminders
from influence.host import cmdsets, courier, online, pasting, roster

if TYPE_CHECKING:
    from evennia.objects.objects import DefaultObject


def start_plugin_services(server: object) -> None:
    """Runs before any character, and so any cmdset, has been loaded."""
    _attempt(cmdsets.add_to_host, "add its commands")
    _attempt(roster.catch_up, "read its tables; run `evennia migrate`")
    _attempt(config.house_rules, "read the house rules")
    pasting.intercept_input()
    notices.couriers.append(courier.post_is_waiting)
    presence.locators.append(online.locate)
    SIGNAL_OBJECT_POST_PUPPET.connect(greet)


def at_server_start() -> None:
    # Those who stayed online through a reload get their sessions back just after this hook.
    delay(0, _welcome_back)


def at_server_stop() -> None:
    courier.clear_sent()


def greet(sender: "DefaultObject", **kwargs: Any) -> None:
    if roster.is_character(sender):
        _attempt(lambda: reminders.at_login(roster.actor_for(sender)), "write a reminder")
        courier.deliver(sender)
        pasting.remind(sender)


def _welcome_back() -> None:
    courier.deliver(*online.characters())
    for puppet in online.characters():
        pasting.after_a_reload(puppet)


def _attempt(step: Callable[[], object], what: str) -> None:
    """A fault in a plugin must not keep its host from starting."""
    try:
        step()
    except Exception:
        logger.log_trace(f"Influence could not {what}.")
