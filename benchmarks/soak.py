"""A simulated year of a real game, with faults at random: `python -m benchmarks.soak`.

The same four players stay connected throughout, and no one on staff touches a cycle. It needs
Linux, and root to mount the small disk that it fills.
"""

import os
import random
import secrets
import signal
import sqlite3
import subprocess
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import timedelta
from http.client import HTTPConnection
from pathlib import Path
from typing import Annotated, Any

import psycopg
import typer
import yaml

from benchmarks.live import memory_mb
from tests.e2e import harness
from tests.e2e.harness import LiveGame, eventually, run_influence
from tests.e2e.test_launcher import children_of
from tests.storage import postgresql

PLAYERS = ("Ann", "Bob", "Cy", "Dee")
WINDOW_DAYS = 14
YEAR = timedelta(days=365)
_CONTACT = {"type": "contact", "level": 2, "area": "Media"}
_WORLD = {
    "rules": {"window_days": WINDOW_DAYS},
    "characters": {name: {"assets": {f"Tout{name}": dict(_CONTACT)}} for name in PLAYERS},
}
_OPEN = "influence_cycle WHERE state = 'open'"
_FAULT_CHANCE = 0.16
_MOST_GROWTH_MB = 10
_PATIENCE_SECONDS = 600  # it is often run at low priority, on a busy machine


@contextmanager
def small_disk() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="influence-soak-") as folder:
        if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=400m", "tmpfs", folder]).returncode:
            raise SystemExit("The soak run mounts a small disk to fill. Run it as root, on Linux.")
        try:
            yield Path(folder)
        finally:
            subprocess.run(["umount", "--lazy", folder])


class Soak:
    def __init__(self, disk: Path, server: postgresql.Server | None, seed: int) -> None:
        self.disk, self.server, self.random = disk, server, random.Random(seed)
        self.address = server() if server else ""
        (world := disk / "world.yaml").write_text(yaml.dump(_WORLD))
        settings = f"INFLUENCE_POSTGRESQL = {self.address!r}\n"
        self.game = LiveGame(disk / "game", world=world, settings=settings)
        self.notes: list[str] = []  # acknowledged, by title
        self.orders: dict[tuple[str, int], str] = {}  # acknowledged, by player and cycle
        self.faults: Counter[str] = Counter()

    def play(self, days: int) -> None:
        game = self.game
        self.clients = {
            name: game.login(name, timeout=_PATIENCE_SECONDS) for name in (*PLAYERS, "Staff")
        }
        start, samples = game.now, {}
        while (day := (game.now - start).days) < days:
            quarter = 4 * day // days
            samples.setdefault(quarter, self.measure())
            self.act()
            if self.random.random() < _FAULT_CHANCE:
                # One Server lives through the last quarter, so that a leak in it would show.
                fault = self.random.choice(self.possible_faults(restarts=quarter < 3))
                self.faults[fault.__name__] += 1
                fault()
            else:
                self.let_time_pass()
            self.await_the_scheduler()
        samples[4] = self.measure()
        self.check_nothing_is_lost()
        self.check_flat(samples)

    def act(self) -> None:
        name, (cycle,) = self.random.choice(PLAYERS), self.ask(_OPEN, "number")
        assert self.write_note(name), f"{name} could not write a note"
        if (name, cycle) not in self.orders:
            words = f"Ask about case {secrets.token_hex(4)}."
            self.clients[name].send(f"+influence/add Tout{name}=gather: {words}")
            reply = self.clients[name].send("+influence/submit")
            assert "Submitted" in reply, reply
            self.orders[name, cycle] = words
        with closing(HTTPConnection("127.0.0.1", self.game.port + 1)) as web:
            web.request("GET", "/influence/city/")
            assert web.getresponse().status == 200

    def write_note(self, name: str, meanwhile: Callable[[], object] = lambda: None) -> bool:
        title = f"Diary {secrets.token_hex(4)}"
        self.clients[name].write(f"+note/add {title}=Nothing stirs.\r\n".encode())
        meanwhile()
        if is_saved := "Saved" in self.clients[name].read():
            self.notes.append(title)
        return is_saved

    def let_time_pass(self) -> None:
        self.game.wait(hours=self.random.randint(24, 72))

    def await_the_scheduler(self) -> None:
        now = int(self.game.now.timestamp()) * 10**6
        eventually(lambda: self.ask("influence_health", "ticked") == [now], "the scheduler")
        (deadline,) = self.ask(_OPEN, "deadline")
        assert 0 < deadline - now <= (WINDOW_DAYS + 1) * 86_400 * 10**6, "the window is wrong"

    def possible_faults(self, *, restarts: bool) -> list[Callable[[], None]]:
        faults = [self.full_disk, self.clock_ahead, self.clock_behind]
        faults += [self.reload, self.crash, self.crash_on_a_full_disk] if restarts else []
        if self.server:
            faults += [self.database_restart] + [self.crash_with_no_database] * restarts
        return faults

    def reload(self) -> None:
        self.let_time_pass()
        self.clients["Staff"].write(b"@reload\r\n")
        assert self.write_note("Ann", lambda: self.await_a_server(but="Ann"))

    def crash(self) -> None:
        """The kill lands near a tick, with a line on its way."""
        self.let_time_pass()
        time.sleep(self.random.random())

        def kill() -> None:
            time.sleep(self.random.random() / 50)
            self.game.crash_server()
            self.await_a_server(but="Bob")

        self.write_note("Bob", kill)

    def full_disk(self) -> None:
        with self.no_room():
            self.write_note("Cy")
            reply = self.clients["Staff"].send("@reload")
            assert "called off" in reply or "cannot reach" in reply, reply

    def crash_on_a_full_disk(self) -> None:
        with self.no_room():
            self.game.crash_server()
            time.sleep(5)
        self.await_a_server()

    def database_restart(self) -> None:
        assert self.server
        with self.server.stopped(self.random.choice([signal.SIGINT, signal.SIGQUIT])):
            self.let_time_pass()
            assert not self.write_note("Dee")
            time.sleep(1.5)

    def crash_with_no_database(self) -> None:
        assert self.server
        with self.server.stopped():
            self.let_time_pass()
            self.game.crash_server()
            time.sleep(5)
        self.await_a_server()

    def clock_ahead(self) -> None:
        self.wrong_clock(YEAR)

    def clock_behind(self) -> None:
        self.wrong_clock(-YEAR)

    def wrong_clock(self, error: timedelta) -> None:
        true_time = self.game.now
        self.game.set_time(true_time + error)
        self.await_the_scheduler()
        self.write_note("Ann")
        self.game.set_time(true_time + timedelta(hours=1))

    @contextmanager
    def no_room(self) -> Iterator[None]:
        """Time passes as the disk fills, so that whatever is due meets a full one."""
        with (self.disk / "filler").open("wb", buffering=0) as filler:
            os.kill(pid := self.game.server_pid, signal.SIGSTOP)
            self.let_time_pass()
            for size in (2**20, 2**12):
                with suppress(OSError):
                    while True:
                        filler.write(bytes(size))
            os.kill(pid, signal.SIGCONT)
            time.sleep(1.5)
            yield
            filler.truncate(0)
        if self.server:
            self.server.revive()

    def await_a_server(self, but: str = "") -> None:
        for name, client in self.clients.items():
            client.expect("Server restarted")
            if name != but:
                client.read()

    def ask(self, rows: str, columns: str) -> list[Any]:
        sqlite = self.game.folder / "game.sqlite3"
        database: Any = psycopg.connect(self.address) if self.server else sqlite3.connect(sqlite)
        with closing(database):
            found = database.execute(f"SELECT {columns} FROM {rows}").fetchall()
        return [row[0] if len(row) == 1 else tuple(row) for row in found]

    def measure(self) -> dict[str, float]:
        game = self.game
        (portal,) = set(children_of(game)) - {game.server_pid}
        if self.server:
            (stored,) = self.ask("pg_database_size(current_database()) AS size", "size")
        else:
            (stored,) = self.ask("pragma_page_count, pragma_page_size", "page_count * page_size")
        return {
            "launcher MB": memory_mb(game.process.pid, "VmRSS"),
            "Portal MB": memory_mb(portal, "VmRSS"),
            "Server MB": memory_mb(game.server_pid, "VmRSS"),
            "Server's open files": len(list(Path(f"/proc/{game.server_pid}/fd").iterdir())),
            "database MB": stored / 2**20,
            "logs MB": sum(path.stat().st_size for path in game.folder.glob("logs/*")) / 2**20,
            "backups": len(list(game.folder.glob("backups/*.zip"))),
            "sessions": len(self.ask("django_session", "session_key")),
        }

    def check_nothing_is_lost(self) -> None:
        *older, last, newest = cycles = self.ask("influence_cycle ORDER BY 1", "number, state")
        assert [number for number, _ in cycles] == list(range(1, len(cycles) + 1))
        assert {state for _, state in older} == {"published"} and newest[1] == "open", cycles
        steps = Counter(self.ask("influence_auditentry WHERE author_name = 'Scheduler'", "text"))
        for number, state in (*older, last):
            for step in ("closed", "resolved", *["published"] * (state == "published")):
                assert steps[f"{step} cycle {number}"] == 1, (step, number)

        assert not set(self.notes) - set(self.ask("influence_note", "title"))
        rolled = "influence_order JOIN influence_result ON order_id = influence_order.id"
        results = Counter(self.ask(rolled, "influence_order.text, influence_order.cycle_id"))
        for (_, cycle), words in self.orders.items():
            assert results[words, cycle] == (cycle != newest[0]), (words, cycle)
        for name in PLAYERS:
            assert self.write_note(name), f"{name} is out of character"
        run_influence("backup", "--dir", self.game.folder).check_returncode()
        doctor = run_influence("doctor", "--dir", self.game.folder)
        assert doctor.returncode == 0, doctor.stdout
        typer.echo(f"Faults: {', '.join(f'{n} {name}' for name, n in self.faults.most_common())}.")
        typer.echo(
            f"{len(cycles) - 1} cycles, each step once. {len(self.notes)} notes and "
            f"{len(self.orders)} orders acknowledged, and none lost."
        )

    def check_flat(self, samples: dict[int, dict[str, float]]) -> None:
        typer.echo(f"{'After quarter':<20}" + "".join(f"{quarter:>8}" for quarter in samples))
        for name in samples[0]:
            typer.echo(f"{name:<20}" + "".join(f"{each[name]:>8.1f}" for each in samples.values()))

        def growth(name: str, since: int, until: int = 4) -> float:
            return samples[until][name] - samples[since][name]

        assert max(growth("launcher MB", 1), growth("Portal MB", 1)) < _MOST_GROWTH_MB
        assert growth("Server MB", 3) < _MOST_GROWTH_MB and growth("Server's open files", 3) < 10
        # History grows, but no faster than it did.
        assert growth("database MB", 2) < 1.5 * growth("database MB", 0, 2)
        assert samples[4]["backups"] <= 10 and samples[4]["sessions"] == 0


def main(
    on_postgresql: Annotated[bool, typer.Option("--postgresql", help="[default: SQLite]")] = False,
    seed: Annotated[int | None, typer.Option(help="[default: random]")] = None,
    days: Annotated[int, typer.Option(min=60)] = 365,
) -> None:
    seed = secrets.randbelow(10**6) if seed is None else seed
    typer.echo(f"Seed {seed}: {days} days on {'PostgreSQL' if on_postgresql else 'SQLite'}.")
    harness.PATIENCE_SECONDS = _PATIENCE_SECONDS
    with small_disk() as disk, ExitStack() as stack:
        server = stack.enter_context(postgresql.server(disk)) if on_postgresql else None
        soak = Soak(disk, server, seed)
        stack.callback(soak.game.stop)
        soak.game.start()
        try:
            soak.play(days)
        except BaseException:
            typer.echo(f"After {dict(soak.faults)}:\n{soak.game.logs[-20_000:]}", err=True)
            raise


if __name__ == "__main__":
    typer.run(main)
