"""Every change that the plugin makes to Evennia or to its host's settings, each with its reason.

Nothing else may assign to one of Evennia's classes, tables of functions or settings. Those
that keep the Server going are in `recovery`, and those to the Portal in `portal`.
"""

from collections.abc import Callable
from typing import Any

import evennia
from django.conf import settings

_STARTUP_HOOKS = "influence.host.startup"
_PORTAL_HOOKS = "influence.host.patches.portal"
_URLS = "influence.web.root"
# Evennia's stores a session for every page that is viewed while signed out.
_MIDDLEWARE = {
    "evennia.web.utils.middleware.SharedLoginMiddleware": "influence.web.sessions.SharedLogin"
}


def extend_settings() -> None:
    """Evennia has no plugin interface, so a host would otherwise make these edits by hand."""
    _add_module("SERVER_SERVICES_PLUGIN_MODULES", _STARTUP_HOOKS)
    _add_module("AT_SERVER_STARTSTOP_MODULE", _STARTUP_HOOKS)
    _add_module("PORTAL_SERVICES_PLUGIN_MODULES", _PORTAL_HOOKS)
    settings.MIDDLEWARE = [_MIDDLEWARE.get(each, each) for each in settings.MIDDLEWARE]
    if getattr(settings, "INFLUENCE_WEB", True) and settings.ROOT_URLCONF != _URLS:
        settings.INFLUENCE_HOST_URLCONF, settings.ROOT_URLCONF = settings.ROOT_URLCONF, _URLS
    scheduler = {
        "typeclass": "influence.cycles.script.InfluenceScheduler",
        "interval": getattr(settings, "INFLUENCE_POLL_SECONDS", 5),
        "start_delay": True,
        "desc": "Closes, resolves and publishes influence cycles when they are due.",
    }
    settings.GLOBAL_SCRIPTS = {"influence_scheduler": scheduler, **settings.GLOBAL_SCRIPTS}


def extend_cmdset(cmdset_class: Any, commands: list[type]) -> None:
    """Adds our commands to the host's class of cmdset.

    Adding a cmdset to each character would store our path on it, and outlast the plugin's removal.
    """
    host_creation = cmdset_class.at_cmdset_creation

    def at_cmdset_creation(self: Any) -> None:
        host_creation(self)
        self.add(commands)

    cmdset_class.at_cmdset_creation = at_cmdset_creation


def wrap_typed_lines(wrapper: Callable[[Any], Any]) -> None:
    """Wraps the host's `text` input function, which keeps working.

    A pasted line must be taken before Evennia applies nicks, `idle` or a command to it, and no
    hook runs that early.
    """
    functions = evennia.SESSION_HANDLER.get_inputfuncs()
    functions["text"] = wrapper(functions["text"])


def _add_module(setting: str, module: str) -> None:
    """Evennia takes one module or a list of them in these settings."""
    present = getattr(settings, setting) or []
    modules = [present] if isinstance(present, str) else list(present)
    if module not in modules:
        setattr(settings, setting, [*modules, module])
