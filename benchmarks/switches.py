"""Types every switch at a real server, beside the no-op, and keeps what each cost."""

import json
import os
import statistics
import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from benchmarks import archive
from benchmarks.live import NO_OP, timed
from influence.storage.files import UNFINISHED
from tests.cities import city
from tests.e2e.harness import LiveGame, eventually

CROWD = 200  # the players who get a login

_FOLDER = Path(__file__).parent
_CAST = ("Mack", "Gina", "Storyteller", "Staff")


class Size(NamedTuple):
    players: int  # with four orders each
    requests: int
    cycles: int


USUAL, LARGE = Size(40, 500, 2), Size(400, 5000, 78)


@dataclass
class Cost:
    seconds: list[float] = field(default_factory=list)
    no_ops: list[float] = field(default_factory=list)
    cpu: list[float] = field(default_factory=list)
    queries: int = 0
    writes: bool = False

    @property
    def ms(self) -> float:
        """The best round's, which is the one that other work on the machine disturbed least."""
        return 1000 * min(self.seconds)

    @property
    def cpu_ms(self) -> float:
        return 1000 * statistics.median(self.cpu)


def world(seed: int, size: Size) -> dict[str, Any]:
    """A generated city, and in it the cast of round.txt."""
    generated: dict[str, Any] = city(seed, size.players)
    for character in list(generated["characters"].values())[CROWD:]:
        character["npc"] = True
    for section, entries in yaml.safe_load((_FOLDER / "cast.yaml").read_text()).items():
        generated[section] |= entries
    return generated


class Typist:
    """`costs` is by line of round.txt."""

    def __init__(self, game: LiveGame) -> None:
        self.costs: dict[str, Cost] = defaultdict(Cost)
        self._game = game
        self._clients = {name: game.login(name) for name in _CAST}
        self._probe = (game.folder / "probe.jsonl").open()
        self._untimed = set(json.loads((game.folder / "switches.json").read_text()))

    def build_history(self, size: Size) -> None:
        with archive.opened(self._game.folder) as past:
            past.make_all_players()
        for step in (
            "Storyteller: +cycle/alt P0003",  # so that the desk has orders to hide
            "Staff: +cycle/resolve/publish now",
            "Mack: +request Rent=Is it due on the first, or may it wait for the boat?",
            "Staff: +job/reply {request}=On the first.",
            "Staff: +job/discuss {request}=He has asked before.",
        ):
            self._type(step)
        self.costs.clear()
        with archive.opened(self._game.folder) as past:
            past.add_requests(size.requests)
            past.add_cycles(size.cycles)

    def play_round(self, number: int) -> Iterator[None]:
        """Pauses after each line."""
        self._refill()
        self._type("!Staff: +cycle/resolve/publish now")
        self._refill(but="Mack")
        for step in (_FOLDER / "round.txt").read_text().splitlines():
            if step and not step.startswith("#"):
                self._type(step, number)
                yield

    def finish(self) -> set[str]:
        """Returns the switches that no line typed. It leaves the game unfit for anything else."""
        with archive.opened(self._game.folder) as past:
            past.forget_calendar()
        self._type("!Staff: +cycle/open")
        self._probe.close()
        return self._untimed

    def _refill(self, but: str = "") -> None:
        with archive.opened(self._game.folder) as past:
            past.refill(but)

    def _type(self, step: str, number: int = 0) -> None:
        who, _, line = step.lstrip("*!").partition(": ")
        client, cost = self._clients[who], self.costs[step]
        with archive.opened(self._game.folder) as past:
            newest = {table: past.newest(table) for table in ("request", "rumour")}
        day = datetime.now(UTC).date() + timedelta(days=9)
        line = line.format(n=number, day=day, earlier=newest["request"] - 1, **newest)
        client.read()  # notices that others' lines have caused
        self._probe.read()
        timed(client, NO_OP)  # which wakes the Server
        cost.no_ops.append(timed(client, NO_OP))
        cost.seconds.append(timed(client, line))
        if not (done := self._probe.readlines()):
            raise SystemExit(f"{who} typed {line}, and was told:\n{client.raw.decode('latin-1')}")
        switch, cost.queries, cost.writes, cpu = json.loads(done[-1])
        cost.cpu.append(cpu)
        self._untimed.discard(switch)
        if switch.endswith("/paste"):
            client.send("@cancel")
        if "publish" in switch:
            self._let_the_backup_finish()

    def _let_the_backup_finish(self) -> None:
        """One follows each publish, here every few seconds. `cycle` times play beside one."""
        time.sleep(0.1)
        backups = self._game.folder / "backups"
        eventually(lambda: not any(backups.glob(f"{UNFINISHED}*")), "the backup")
        os.sync()
