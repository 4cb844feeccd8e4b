"""The doctor's checks on whether a game is keeping up, and will go on doing so."""

from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import datetime, timedelta
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import Literal

from django.conf import settings
from django.db import connection

from influence.core import clock, config
from influence.health import record, upkeep
from influence.host import proxy
from influence.storage import files, space
from influence.storage.postgresql import PostgreSQL
from influence.text import times

Level = Literal["ok", "note", "fault"]
Remark = tuple[Level, str]

_RECENT = timedelta(days=14)
_ANSWER_SECONDS = 3


def storage() -> Iterator[Remark]:
    space.require_room()
    yield "ok", "The database can be written, and the disk has room."


def backups() -> Iterator[Remark]:
    if connection.vendor == "postgresql":
        PostgreSQL().require_tools()
        if not PostgreSQL().checks_by_restoring():
            yield "note", "To have each backup tried in a scratch database, grant CREATEDB."
    if fault := record.read().backup_fault:
        yield "fault", f"The latest failed. {fault} Mend that, then run `influence backup`."
    else:
        yield "ok", "No failure is on record."


def scheduler() -> Iterator[Remark]:
    health, now = record.read(), clock.now()
    poll = timedelta(seconds=getattr(settings, "INFLUENCE_POLL_SECONDS", 5))
    lately = now - 2 * (upkeep.HEARTBEAT + poll)
    if health.seen and health.seen - now > upkeep.LARGE_STEP:
        advice = "Correct the clock, or else the game will date its calendar afresh when it runs."
        yield "fault", f"The clock is behind the game, which has seen {_at(health.seen)}. {advice}"
    elif not _is_running():
        yield "ok", "The game is not running."
    elif health.seen is None or health.seen < lately:
        since = f" since {_at(health.seen)}" if health.seen else ""
        advice = "Check the clock and the logs, then reload or restart the game."
        yield "fault", f"The game is started, but its scheduler has not run{since}. {advice}"
    elif health.ticked is None or health.ticked < lately:
        yield "fault", "The scheduler runs, but keeps failing. The game's log says why."
    else:
        yield "ok", f"It last finished at about {_at(health.ticked)}."
    if health.crashed and now - health.crashed < _RECENT:
        yield "note", f"The Server was restarted after a crash, at {_at(health.crashed)}."
    if health.set_back_from and health.set_back_to and now - health.set_back_to < _RECENT:
        yield "note", f"The clock was set back from {_at(health.set_back_from)}."


def web() -> Iterator[Remark]:
    """Only a host game can have a Portal that is older than the plugin."""
    is_on = settings.WEBSERVER_ENABLED and getattr(settings, "INFLUENCE_WEB", True)
    if not (is_on and _has_evennias_launcher()):
        return
    if _refuses_a_large_request():
        yield "ok", "The Portal tells visitors apart, and limits the size of a request."
    else:
        yield (
            "note",
            "The Portal does not yet tell web visitors apart, or limit the size of a request. "
            "Restart it with `evennia reboot`, which disconnects everyone.",
        )


def _is_running() -> bool:
    return files.is_locked(Path(settings.GAME_DIR, files.LOCK)) or _has_evennias_launcher()


def _has_evennias_launcher() -> bool:
    return Path(settings.GAME_DIR, "server", "portal.pid").exists()


def _refuses_a_large_request() -> bool:
    """Announces a body that is too large, and sends none."""
    listening = settings.WEBSERVER_INTERFACES[0]
    address = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(listening, listening)
    portal = HTTPConnection(address, settings.WEBSERVER_PORTS[0][0], _ANSWER_SECONDS)
    with closing(portal), suppress(OSError, HTTPException):
        portal.request("POST", "/", headers={"Content-Length": str(proxy.most_bytes() + 1)})
        return portal.getresponse().status == HTTPStatus.REQUEST_ENTITY_TOO_LARGE
    return False


def _at(moment: datetime) -> str:
    return times.moment(moment, config.zone())
