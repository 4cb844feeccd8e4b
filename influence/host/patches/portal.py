"""Changes to the Portal, which Evennia makes as it starts. A reload does not restart it."""

import time
from collections.abc import Callable
from typing import Any

import evennia
from django.conf import settings
from twisted.web.http import HTTPChannel

from influence.host.patches.recovery import steady_timers
from influence.host.proxy import ProxiedRequest


def start_plugin_services(portal: Any) -> None:
    steady_timers()
    sessions = evennia.PORTAL_SESSION_HANDLER
    sessions.data_in = _counting_from_now(sessions.data_in)
    if getattr(settings, "INFLUENCE_WEB", True):
        for service in portal:
            if (service.name or "").startswith("EvenniaWebProxy"):
                _guard(site=service.args[1])


def _guard(site: Any) -> None:
    """Evennia's proxy takes a body of any size, and passes on no visitor's address."""
    site.requestFactory = ProxiedRequest
    # Evennia's own channel believes the first forwarded address, which the visitor can write.
    site.protocol = HTTPChannel


def _counting_from_now(data_in: Callable[..., None]) -> Callable[..., None]:
    """After the clock is set back, a session's second never ends and its lines are all refused."""

    def counting(session: Any, **message: Any) -> None:
        if getattr(session, "command_counter_reset", 0) > time.time():
            session.command_counter_reset = 0
        data_in(session, **message)

    return counting
