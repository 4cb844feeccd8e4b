"""Runs inside the Server, and writes down what each switch did. See `live.PROBED`."""

import json
import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, TextIO

from django.conf import settings
from django.db import connection

from influence import catalog
from influence.core.actor import Actor
from influence.core.dispatch import Handler
from influence.text.screens import Screen

_CHANGED_TABLE = re.compile(r'(?:INSERT.*? INTO|UPDATE|DELETE FROM) "influence_(\w+)"')
# A command that only notes who has read what is still a reading command.
_TRACES = {"auditentry", "peek", "notereading", "requestreader"}


def at_server_start() -> None:
    folder = Path(settings.GAME_DIR)
    log = (folder / "probe.jsonl").open("w", buffering=1)
    switches = {}
    for command in catalog.commands():
        for at, switch in enumerate(command.switches):
            # +request, +myjobs and +jobs share their switches, each under one name here.
            name = switches.setdefault(switch.help, f"{command.name}/{switch.names[0]}")
            command.switches[at] = replace(switch, handler=_watched(switch.handler, name, log))
    (folder / "switches.json").write_text(json.dumps(list(switches.values())))


@contextmanager
def queries_made() -> Iterator[list[str]]:
    """Django's own capture formats and times each one, which would count in the cost."""
    queries: list[str] = []

    def note(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        queries.append(sql)
        return execute(sql, *rest)

    with connection.execute_wrapper(note):
        yield queries


def writes(queries: list[str]) -> bool:
    return any(found[1] not in _TRACES for found in map(_CHANGED_TABLE.match, queries) if found)


def _watched(handler: Handler, name: str, log: TextIO) -> Handler:
    def watched(actor: Actor, typed: str) -> Screen:
        start = time.thread_time()
        with queries_made() as queries:
            screen = handler(actor, typed)
        cpu = time.thread_time() - start
        if not screen.refused:
            print(json.dumps([name, len(queries), writes(queries), cpu]), file=log)
        return screen

    return watched
