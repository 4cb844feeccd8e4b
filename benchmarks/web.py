"""Reads every page of the V20 game over HTTP, and presses the commonest buttons.

One cycle is a draft and the next is open, so that both the desk and the builder have work.
"""

import json
import secrets
import statistics
import time
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any

import typer

from benchmarks import archive, live, switches
from benchmarks.switches import LARGE, USUAL, Size, Typist
from benchmarks.table import MOST_GROWTH
from tests.e2e.harness import LiveGame
from tests.web.markup import form_with
from tests.web.reader import Reader

MOST_HELD_MS = 100
# By reader. A "*" marks a search or a whole-cycle view, which may grow with the game.
PAGES = {
    "Mack": """
        files/0/icon.svg  no/such/page/  sign-in/  link/abc/  characters/  city/  rules/  /
        orders/new/  orders/1/  orders/form/  reports/  reports/?cycle=1  dossier/  sheet/
        assets/  assets/?name=Jace  assets/new/contact/  assets/new/retainer/  notes/  notes/4/
        requests/  requests/?all=1  requests/{request}/  *places/  places/one/?name=Port+Houston
        projects/  projects/one/?name=Mack/Museum  partners/  away/  notifications/
        notifications/stop/abc/  calendar.ics
    """,
    # One who also plays, which is the slower case.
    "Storyteller": """
        *desk/  *desk/?all=1  *desk/?order=Mack/Jace  desk/approvals/  *desk/intrigue/
        *desk/intrigue/?about=character:Gina  *desk/out-of-action/  *desk/preview/
        desk/preview/?reader=Mack  *desk/calendar/  requests/  requests/?all=1
        *requests/?search=boat  requests/{request}/  *desk/people/  desk/people/one/?name=Mack
        desk/plot/?about=Mack  desk/log/  desk/rumors/  desk/news/  desk/scenes/  desk/corrections/
        *desk/amend/  desk/sharing/  desk/factions/  *desk/city/  *desk/chronicle/?name=Mack
        *desk/chronicle/?words=grey
    """,
}
# The reader, the page, a button on it, and what is typed. {n} makes each press a new one.
BUTTONS = (
    ("Mack", "orders/1/", "save", {"text": "Who does she meet on day {n}?"}),
    ("Mack", "/", "submit", {}),
    ("Mack", "/", "withdraw", {}),
    ("Mack", "orders/form/", "submit", {"text": "Jace: gather information on Gina, day {n}"}),
    ("Mack", "/", "withdraw", {}),
    ("Mack", "notes/4/", "edit", {"text": "A basement with {n} doors."}),
    ("Mack", "requests/", "file", {"title": "Keys {n}", "text": "May I have another?"}),
    ("Storyteller", "requests/{request}/", "discuss", {"text": "He has lost {n}."}),
    ("Storyteller", "*desk/?order=Mack/Jace", "answer", {"text": "A man in grey, {n} times."}),
)
_SETTING_UP = (
    ("Staff", "+cycle/resolve now", "draft"),
    ("Mack", "+influence/add Jace=gather Gina: Who does she meet?", "Added"),
    ("Mack", "+note/add Haven=A basement.", "awaits approval"),
    ("Staff", "+project/start Mack/Museum=12", "Museum"),
    ("Mack", "+request Keys=May I have another?", "Keys"),
)
_PROBED = live.PROBED + 'AT_SERVER_STARTSTOP_MODULE += ["benchmarks.web"]\n'


def at_server_start() -> None:
    """Runs inside the Server, which then writes down what each page costs the game's thread."""
    from django.conf import settings

    from benchmarks.probe import queries_made, writes
    from influence.core import config
    from influence.web import answering, pages, urls

    folder, answer = Path(settings.GAME_DIR), answering.answer

    def watched(request: Any, *rest: Any, **named: Any) -> Any:
        start = time.perf_counter()
        with queries_made() as queries:
            answered = answer(request, *rest, **named)
        held = time.perf_counter() - start
        cost = [request.resolver_match.url_name, len(queries), writes(queries), held]
        with (folder / "last-page.json").open("a") as log:
            print(json.dumps(cost), file=log)
        return answered

    answering.answer = watched  # type: ignore[assignment]
    absent = {"file", "feed"} | {
        each.name for each in config.every_part(pages.Page) if not each.exists()
    }
    served = [each.name for each in urls.urlpatterns if each.name not in absent]
    (folder / "pages.json").write_text(json.dumps(served))


@dataclass
class Cost:
    """In milliseconds. `held` is the time on the game's thread, and `cpu` the whole Server's."""

    ms: list[float] = field(default_factory=list)
    cpu: list[float] = field(default_factory=list)
    held: list[float] = field(default_factory=list)
    queries: int = 0
    writes: bool = False


class Browser:
    """`costs` is by reader and address."""

    def __init__(self, game: LiveGame) -> None:
        self.game = game
        self.costs: dict[tuple[str, str], Cost] = defaultdict(Cost)
        self.no_ops: list[float] = []
        self.untimed = set(json.loads((game.folder / "pages.json").read_text()))
        self._readers = {name: Reader(game.port + 1, name) for name in PAGES}
        self._idler = game.login("Idle")
        self._log = game.folder / "last-page.json"
        with archive.opened(game.folder) as past:
            self._request = past.newest("request")

    def read(self, name: str, address: str) -> None:
        path = self._path(address)
        with self._timing(self.costs[name, address]):
            html = self._readers[name].read(path, 404 if "no/such" in path else 200)
        if "<h1>Not yet" in html:
            raise SystemExit(f"{path} had nothing to show {name}.")

    def press(self, name: str, address: str, button: str, typed: Mapping[str, str]) -> None:
        """Times the POST, and the page to which it leads."""
        reader, cost = self._readers[name], self.costs[name, f"{address} [{button}]"]
        form = form_with(reader.read(self._path(address)), button)
        if form is None:
            raise SystemExit(f"{address} offered {name} no button called {button}.")
        fields = {key: text.format(n=len(cost.ms)) for key, text in typed.items()}
        with self._timing(cost):
            reader.post(self._path(address), form.pressed(button, **fields))
        if not cost.writes:
            raise SystemExit(f"{button} changed nothing at {address}.")

    def _path(self, address: str) -> str:
        return "/influence/" + address.lstrip("*/").format(request=self._request)

    @contextmanager
    def _timing(self, cost: Cost) -> Iterator[None]:
        self.no_ops.append(1000 * live.timed(self._idler, live.NO_OP))
        self._log.write_text("")
        cpu, start = self._cpu_ms(), time.perf_counter()
        yield
        cost.ms.append(1000 * (time.perf_counter() - start))
        cost.cpu.append(self._cpu_ms() - cpu)
        # Files and the feed do not go through `answer`.
        lines = self._log.read_text().splitlines() or ['["file", 0, false, 0]']
        pages, queries, writes, held = zip(*map(json.loads, lines), strict=True)
        cost.queries, cost.writes = sum(queries), any(writes)
        cost.held.append(1000 * max(held))
        self.untimed -= set(pages)

    def _cpu_ms(self) -> float:
        """What the Server has used so far, which other work hardly moves. Linux only."""
        threads = Path(f"/proc/{self.game.server_pid}/task").glob("*/schedstat")
        return sum(int(each.read_text().split()[0]) for each in threads) / 10**6


@contextmanager
def _game(seed: int, size: Size) -> Iterator[Browser]:
    typer.echo(f"Building a game of {size.players} players and {size.cycles} cycles ...")
    with live.running(switches.world(seed, size), _PROBED) as game:
        Typist(game).build_history(size)
        with archive.opened(game.folder) as past:
            past.refill()
        for name, line, expected in _SETTING_UP:
            live.timed(game.login(name), line, expected)
        yield Browser(game)


def _show(usual: Browser, large: Browser) -> None:
    median = statistics.median
    no_op, large_no_op = median(usual.no_ops), median(large.no_ops)
    typer.echo(
        f"\nThe no-op, `{live.NO_OP}` over telnet: {no_op:.2f} ms in the usual game, "
        f"{large_no_op:.2f} in the large.\nEach pair is the usual game, then the large. Held is "
        "the time on the game's thread.\nGrowth is that of the Server's CPU time, which a busy "
        "machine hardly moves. A * may grow linearly.\n"
    )
    typer.echo("| Reader | Page | ms | x no-op | CPU, ms | Held, ms | Queries | Growth |")
    typer.echo("|---" * 8 + "|")
    growths: dict[str, list[float]] = {"": [], "*": []}
    for (name, address), cost in usual.costs.items():
        big, mark = large.costs[name, address], "*" * address.startswith("*")
        ratio, large_ratio = median(cost.ms) / no_op, median(big.ms) / large_no_op
        growth = median(big.cpu) / median(cost.cpu)
        growths[mark].append(growth)
        typer.echo(
            f"| {name} | `{address.lstrip('*')}`{mark} | {_pair(cost.ms, big.ms)} "
            f"| {ratio:.1f}, {large_ratio:.1f} | {_pair(cost.cpu, big.cpu)} "
            f"| {_pair(cost.held, big.held)} | {cost.queries}, {big.queries} "
            f"| {growth:.2f}{' **grows**' * (growth > MOST_GROWTH[mark])} |"
        )
    typer.echo()
    for mark, what in (("", "single items and paged lists"), ("*", "searches and views")):
        found, most = growths[mark], MOST_GROWTH[mark]
        typer.echo(
            f"{sum(each <= most for each in found)} of {len(found)} {what} grow at most {most}x. "
            f"Their median is {median(found):.2f}x, the worst {max(found):.2f}x."
        )
    _show_longest_hold(large.costs)
    for name, browser in (("usual", usual), ("large", large)):
        now, peak = (live.memory_mb(browser.game.server_pid, each) for each in ("VmRSS", "VmHWM"))
        typer.echo(f"The {name} game's Server holds {now:.0f} MB, at the peak {peak:.0f}.")


def _show_longest_hold(costs: Mapping[tuple[str, str], Cost]) -> None:
    longest = {address.lstrip("*"): max(cost.held) for (_, address), cost in costs.items()}
    worst = max(longest, key=lambda address: longest[address])
    typer.echo(
        f"The longest that any page held the large game: {longest[worst]:.0f} ms, at `{worst}`. "
        f"That is {'within' if longest[worst] <= MOST_HELD_MS else 'OVER'} {MOST_HELD_MS}."
    )


def _pair(usual: list[float], large: list[float]) -> str:
    return f"{statistics.median(usual):.1f}, {statistics.median(large):.1f}"


def main(
    seed: Annotated[int | None, typer.Option(help="[default: random]")] = None,
    rounds: Annotated[int, typer.Option(min=1, help="Of every page.")] = 15,
) -> None:
    seed = secrets.randbelow(10**6) if seed is None else seed
    typer.echo(f"Seed {seed}. Medians of {rounds}.")
    reads = [(name, address) for name, listed in PAGES.items() for address in listed.split()]
    with _game(seed, USUAL) as usual, _game(seed, LARGE) as large:
        # The games take turns at each page, so that a busy machine slows both alike.
        for name, address in reads * rounds:
            usual.read(name, address)
            large.read(name, address)
        for press in BUTTONS * rounds:
            usual.press(*press)
            large.press(*press)
        _show(usual, large)
        if usual.untimed:
            raise SystemExit(f"Add these to PAGES: {', '.join(sorted(map(str, usual.untimed)))}")


if __name__ == "__main__":
    typer.run(main)
