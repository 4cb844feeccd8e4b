"""The bot on a stock TinyMUX: a round trip against Evennia's, and everyone submitting at once.

.venv/bin/python -m benchmarks.bot
"""

import statistics
import tempfile
import time
from pathlib import Path
from typing import Any

import yaml

from benchmarks import live
from tests.bot import mush

PLAYERS = 40
RUNS = 20  # of each line; all together they fit one burst of the quota
LINES = {"+influence": "Hal", "+assets": "Hal", "+influence/edit 1=scout Docks": "Docks"}
FIRST_ORDER = "+influence/add Owl=scout Docks"
FORM = (
    "+influence/submit Action 1:%rResource Name: Hal%rAction: Ask around about Player01.%r"
    "Action 2:%rResource Name: Owl%rAction: Scout the Docks."
)
MOST_EXTRA_MS, MOST_SECONDS = 10, 10


def city() -> dict[str, Any]:
    sheet = {
        "stats": {"Influence": 2},
        "areas": ["Underworld"],
        "assets": {
            "Hal": {"type": "contact", "level": 3, "area": "Underworld"},
            "Owl": {"type": "spy", "level": 3},
        },
    }
    names = (f"Player{number:02}" for number in range(PLAYERS))
    return {"characters": dict.fromkeys(names, sheet), "places": {"Docks": {}}}


def in_evennia() -> dict[str, float]:
    with live.running(city()) as game:
        client = game.login("Player00")
        client.send(FIRST_ORDER)
        return {line: live.median(client, line, word, RUNS) for line, word in LINES.items()}


def round_trip(client: mush.Client, line: str, word: str) -> float:
    time.sleep(0.02)  # each reply comes in one piece, and the bot is then idle again
    start = time.perf_counter()
    client.asks(line, word)
    return time.perf_counter() - start


def all_at_once(clients: list[mush.Client]) -> float:
    start = time.perf_counter()
    for client in clients:
        client.types(FORM)
    for client in clients:
        client.until("Submitted 2 orders")
    return time.perf_counter() - start


def through_the_bot(folder: Path) -> tuple[dict[str, float], float]:
    game = mush.TinyMUX(folder).start()
    bot = mush.LiveBot(folder / "bot", game.port, options="", now=None)
    try:
        game.wizard.does(*(f"@pcreate {name}={mush.PASSWORD}" for name in city()["characters"]))
        game.wizard = game.login(*game.owner)  # with a fresh quota
        game.install()
        game.wizard = game.login(*game.owner)
        bot.start()
        game.wizard.asks("+cycle", "No window")
        bot.load(yaml.dump(city()))
        clients = [game.login(name) for name in city()["characters"]]
        for client in clients:
            client.does()
        # Each login costs the bot a command, for its reminder. These measures start from rest.
        time.sleep(45)
        clients[0].does()
        clients[0].asks(FIRST_ORDER, "Docks")
        trips = {
            line: statistics.median(round_trip(clients[0], line, word) for _ in range(RUNS))
            for line, word in LINES.items()
        }
        time.sleep(45)
        return trips, all_at_once(clients)
    finally:
        bot.stop()
        game.kill()


def main() -> None:
    with tempfile.TemporaryDirectory(prefix="influence-benchmark-") as folder:
        relayed, crowd = through_the_bot(Path(folder))
    direct = in_evennia()
    print(f"{'Median of ' + str(RUNS):<32}{'Evennia':>10}{'Bot':>10}{'Extra':>10}")
    for line in LINES:
        times = (direct[line], relayed[line], relayed[line] - direct[line])
        print(f"{line:<32}" + "".join(f"{1000 * each:>7.1f} ms" for each in times))
    print(f"{PLAYERS} forms at once: all answered in {crowd:.2f} s")
    extra = 1000 * max(relayed[line] - direct[line] for line in LINES)
    if extra > MOST_EXTRA_MS or crowd > MOST_SECONDS:
        raise SystemExit(f"The targets are {MOST_EXTRA_MS} ms extra, and {MOST_SECONDS} s.")


if __name__ == "__main__":
    main()
