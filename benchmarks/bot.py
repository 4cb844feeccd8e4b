"""The bot on a real TinyMUX, in the usual game and the large one. Linux only.

.venv/bin/python -m benchmarks.bot [--seed N]
"""

import secrets
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer
import yaml

from benchmarks import archive, live
from benchmarks.shell import cpu_seconds
from benchmarks.switches import CROWD, LARGE, USUAL, Size, world
from tests.bot import mush
from tests.e2e.harness import eventually

# The least that the bot can be asked: it goes through the relay and back, and is committed.
NO_OP = ("Mack", "+influence/more", "No paste is under way")
# Who types it, the line, and words from the end of its reply.
LINES = (
    ("Mack", "+cycle", "+influence"),
    ("Mack", "+influence", "+influence/"),
    ("Mack", "+assets", "Owl"),
    ("Mack", "+influence/report", "Owl"),
    ("Mack", "+myjobs", "+myjob"),
    ("Mack", "+influence/edit 2=scout Port Houston", "scouts"),
    ("Mack", "+influence/submit", "ubmitted"),
    ("Mack", "+note/set Haven=A cellar.", "Haven"),
    ("Storyteller", "+jobs", "+job"),
    ("Storyteller", "+cycle/view Mack/1", "+cycle/"),
    ("Storyteller", "+cycle/queue", "+cycle/next"),
)
ROUNDS = 15

# The stock quota would be all that was measured: one reply a second, once a burst is spent.
_QUOTA = 100_000
_OPTIONS = f"quota_burst: {_QUOTA}\nquota_per_second: {_QUOTA}\n"


class Table:
    """A row's seconds, and the bot's CPU seconds, each time that it was measured."""

    def __init__(self) -> None:
        self.rows: dict[str, list[tuple[float, float]]] = defaultdict(list)
        self.peak_mb = 0.0

    def ms(self, row: str) -> list[float]:
        return [1000 * statistics.median(column) for column in zip(*self.rows[row], strict=True)]


class City:
    def __init__(self, game: mush.TinyMUX, bot: mush.LiveBot) -> None:
        self.table = Table()
        self._game, self._bot = game, bot
        self._clients: dict[str, mush.Client] = {}
        self._crowd: list[mush.Client] = []

    def populate(self, seed: int, size: Size) -> None:
        city, wizard = world(seed, size), self._game.wizard
        for character in city["characters"].values():
            character.pop("npc", None)
        names = ["Storyteller", *city["characters"]]
        wizard.does(*(f"@pcreate {name}={mush.PASSWORD}" for name in names))
        wizard.does("@set *Storyteller=ROYALTY")
        self._game.install("note", "request")
        self._bot.start()
        wizard.asks("+cycle", "No window")
        self._bot.load(yaml.dump(city, Dumper=yaml.CSafeDumper))
        self._clients = {name: self._game.login(name) for name in ("Mack", "Storyteller")}
        self._clients["Staff"] = wizard
        self._build_history(size)
        self._crowd = [self._game.login(f"P{n:04}") for n in range(min(CROWD, size.players))]

    def restart(self) -> None:
        """It reads every sheet before it answers."""
        self._bot.stop()
        start = time.perf_counter()
        self._bot.start()
        self._ask(*NO_OP)
        cost = time.perf_counter() - start, cpu_seconds(self._bot.process.pid)
        self.table.rows["Starting, until a line is answered"].append(cost)

    def type_lines(self) -> None:
        self._ask("Mack", "+note/add Haven=A basement.", "Haven")
        self._settle()
        for _ in range(ROUNDS):
            for who, line, expected in LINES:
                self._time(*NO_OP)
                self._time(who, line, expected)

    def play_a_cycle(self) -> None:
        with archive.opened(self._bot.folder) as past:
            past.withdraw_all()
        with self._timing("All who are online submit at once"):
            for client in self._crowd:
                client.types("+influence/submit")
            self._until_all_hear("ubmitted")
        with archive.opened(self._bot.folder) as past:
            past.refill()
        self._settle()
        with self._timing("Resolving, until the storytellers are told"):
            self._clients["Staff"].types("+cycle/resolve now")
            self._clients["Storyteller"].until("rolled into a draft")
        self._settle()
        with self._timing("Publishing, until all who are online are told"):
            self._clients["Staff"].types("+cycle/publish")
            self._until_all_hear("is ready")
        self.table.peak_mb = live.memory_mb(self._bot.process.pid, "VmHWM")

    def _build_history(self, size: Size) -> None:
        self._clients["Staff"].types("+cycle/resolve/publish now")
        self._clients["Mack"].until("is ready")
        self._ask("Mack", "+request Rent=Is it due on the first?", "Rent")
        with archive.opened(self._bot.folder) as past:
            past.add_requests(size.requests)
            past.add_cycles(size.cycles)
            past.refill()

    def _ask(self, who: str, line: str, expected: str) -> None:
        self._clients[who].asks(line, expected)

    def _time(self, who: str, line: str, expected: str) -> None:
        self._clients[who].does()  # whatever is left of earlier replies
        with self._timing(f"`{line}`"):
            self._ask(who, line, expected)

    def _until_all_hear(self, expected: str) -> None:
        for client in self._crowd:
            client.until(expected)

    def _settle(self) -> None:
        """Until everyone online has had their notices, and has read them."""

        def is_idle() -> bool:
            before = cpu_seconds(self._bot.process.pid)
            time.sleep(0.5)
            return cpu_seconds(self._bot.process.pid) - before < 0.02

        eventually(is_idle, "the bot to be idle")
        for client in (*self._crowd, *self._clients.values()):
            client.types("think settled")
        for client in (*self._crowd, *self._clients.values()):
            client.until("settled")

    @contextmanager
    def _timing(self, row: str) -> Iterator[None]:
        time.sleep(0.01)  # so that each starts from rest
        pid = self._bot.process.pid
        cpu, start = cpu_seconds(pid), time.perf_counter()
        yield
        seconds = time.perf_counter() - start
        time.sleep(0.005)  # for the bot to finish
        self.table.rows[row].append((seconds, cpu_seconds(pid) - cpu))


def measure(seed: int, size: Size) -> Table:
    with tempfile.TemporaryDirectory(prefix="influence-benchmark-") as folder:
        game = mush.TinyMUX(Path(folder), _QUOTA)
        bot = mush.LiveBot(Path(folder) / "bot", game.port, _OPTIONS, now=None)
        try:
            city = City(game.start(), bot)
            city.populate(seed, size)
            city.restart()
            city.type_lines()
            city.play_a_cycle()
            if "Traceback" in bot.output:
                raise SystemExit(bot.output)
            return city.table
        finally:
            bot.stop()
            game.kill()


def show(tables: Sequence[Table]) -> None:
    no_op = f"`{NO_OP[1]}`"
    typer.echo("| Usual game / large game | ms | The bot's CPU, ms | x no-op |\n|---|---|---|---|")
    for row in sorted(tables[0].rows, key=lambda row: len(tables[0].rows[row]), reverse=True):
        figures = [(*each.ms(row), each.ms(row)[0] / each.ms(no_op)[0]) for each in tables]
        cells = (" / ".join(map(_rounded, pair)) for pair in zip(*figures, strict=True))
        typer.echo(f"| {row}{', the no-op' if row == no_op else ''} | {' | '.join(cells)} |")
    peaks = " / ".join(f"{each.peak_mb:.0f}" for each in tables)
    typer.echo(f"\nOnline: {USUAL.players} / {CROWD} players. The bot's peak: {peaks} MB.")


def _rounded(figure: float) -> str:
    return f"{figure:.1f}" if figure < 100 else f"{figure:,.0f}"


def main(seed: Annotated[int | None, typer.Option(help="[default: random]")] = None) -> None:
    seed = secrets.randbelow(10**6) if seed is None else seed
    typer.echo(f"Seed {seed}. Single lines are medians of {ROUNDS}, each after a no-op.\n")
    show([measure(seed, size) for size in (USUAL, LARGE)])


if __name__ == "__main__":
    typer.run(main)
