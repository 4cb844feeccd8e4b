"""Each ledger ruleset's commands over telnet, and its ticks, in a large generated city."""

import sqlite3
import statistics
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from datetime import UTC, datetime
from typing import Annotated, Any, NamedTuple

import typer

from benchmarks.live import NO_OP, running, timed
from tests.e2e.harness import LiveGame

TYPISTS = 25  # each types each line once, since an order cannot be given twice
DAYS = 42  # enough to pass a month's end

_BY_HAND = 'INFLUENCE_CLOCK = "influence.cli.handclock.now"\nINFLUENCE_POLL_SECONDS = 3600\n'

Records = Iterator[tuple[str, dict[str, Any]]]


class Bench(NamedTuple):
    stats: dict[str, int]
    records: Callable[[list[str]], Records]
    lines: Sequence[tuple[str, str]]  # with words that the reply must hold


def _backing(names: list[str]) -> Records:
    for name in names:
        for where, history in (("Guild", 2), ("Legions", 40)):
            standing = {"organisation": where, "backing": 3, "history": history}
            yield "standing", {"character": name, **standing}


def _periphery(names: list[str]) -> Records:
    """Everyone has a Periphery and an action, and one in ten attacks someone as well."""
    for number in range(1, 21):
        yield "event", {"number": number, "title": f"Measure {number}", "goal": 1000}
    for at, name in enumerate(names):
        yield "standing", {"character": name, "points": {"Politics": 6, "Media": 4}}
        verb = ("boost", "block", "cultivate")[at % 3]
        grows = verb == "cultivate"
        aim = {"aim": "Labor", "complex": True} if grows else {"event": f"public {at % 20 + 1}"}
        action = {"character": name, "number": 1, "sphere": "Politics", "wanted": 4}
        yield "action", {**action, "verb": verb, **aim}
        if at % 10 == 9:
            attack = {"verb": "attack", "target": names[at - 1], "aim": "Media", "complex": True}
            yield "action", {**action, "number": 2, "wanted": 2, **attack}


def _tokens(names: list[str]) -> Records:
    for name in names:
        for sphere, mode in (("Criminal", "covert"), ("Military", "overt")):
            yield (
                "pool",
                {"character": name, "sphere": sphere, "mode": mode, "rank": 12, "burned": 6},
            )


def _groups(names: list[str]) -> Records:
    """Packs of four, with the typists in different ones."""
    packs = len(names) // 4
    for at in range(packs):
        members, key = names[at::packs], f"pack{at}"
        traits = {"power": 4, "finesse": 2, "resistance": 3, "track": {"lethal": 2}}
        yield (
            "group",
            {"id": key, "name": f"Pack {at}", "type": "pack", "members": members, **traits},
        )
        for name in members:
            yield "nature", {"character": name, "venue": "werewolf"}
            yield "member", {"character": name, "group": key, "rank": 2}


BENCHES = {
    "backing": Bench(
        {"Manipulation": 3, "Bureaucracy": 3},
        _backing,
        [
            ("odds requisition Guild/Artifact 2", "Granted"),
            ("add requisition Guild/Artifact 2: A lamp.", "Result"),
            ("add requisition Guild/Resources 1: A mule.", "Result"),
        ],
    ),
    "periphery": Bench(
        {"Influence": 2, "Charisma": 3, "Leadership": 3},
        _periphery,
        [
            ("odds boost 1 Media 2", "To mobilise"),
            ("add boost 1 Media 2: It means jobs.", "A storyteller reads it"),
            ("add demobilize 1 1", "It keeps"),
        ],
    ),
    "tokens": Bench(
        {"Charm": 8, "Intuition": 8},
        _tokens,
        [
            ("odds burn Criminal check count:3", "Criminal"),
            ("add burn Criminal check count:3: A break-in.", "Criminal"),
            ("add lock Military money tier:2: A cuirass.", "Military"),
        ],
    ),
    "groups": Bench(
        {},
        _groups,
        [
            ("add action Night Watch complexity 1: Learn who comes.", "Night Watch"),
            ("add task 1 finesse: Lie in the weeds.", "Task 1 of"),
            ("odds submit 1", "%"),
        ],
    ),
}


def city(key: str, names: list[str]) -> dict[str, Any]:
    bench, records = BENCHES[key], dict[str, list[dict[str, Any]]]()
    for kind, record in bench.records(names):
        records.setdefault(kind, []).append(record)
    return {
        "rules": {"rulesets": [key]},
        "characters": {
            name: {"stats": dict(bench.stats), "npc": at >= TYPISTS}
            for at, name in enumerate(names)
        },
        "state": {key: {"records": records}},
    }


def make_all_players(game: LiveGame) -> None:
    """Most came in as NPCs, since Evennia takes minutes to create so many logins."""
    with closing(sqlite3.connect(game.folder / "game.sqlite3")) as database, database:
        database.execute("UPDATE influence_character SET npc = 0")


def time_commands(game: LiveGame, bench: Bench, names: list[str]) -> None:
    typists = [game.login(name) for name in names[:TYPISTS]]
    for typist in typists:
        typist.send("+influence")
    orders = [(f"+influence/{line}", expected) for line, expected in bench.lines]
    reads = [("+influence", "influence"), ("+influence/report", "report"), ("+cycle", "Clocks")]
    typer.echo(f"{'':50}{'ms':>8}{'no-op ms':>10}{'x no-op':>9}")
    for line, expected in (*orders, *reads):
        # Each is timed beside a no-op, so that a busy machine slows both alike.
        pairs = [(timed(each, line, expected), timed(each, NO_OP)) for each in typists]
        seconds, no_op = map(statistics.median, zip(*pairs, strict=True))
        label = line.partition(": ")[0]
        typer.echo(f"{label:50.49}{seconds * 1000:8.1f}{no_op * 1000:10.1f}{seconds / no_op:9.1f}")


def time_ticks(game: LiveGame, name: str) -> None:
    """With the scheduler asleep, the first command of a day does all that has come due."""
    game.stop()
    with (game.folder / "settings.py").open("a") as settings:
        settings.write(_BY_HAND)
    game.set_time(datetime.now(UTC))
    client, seconds = game.start().login(name), []
    for _ in range(DAYS):
        game.wait(days=1)
        seconds.append(timed(client, "+cycle", "Clocks"))
    slowest = " ".join(f"{1000 * each:.0f}" for each in sorted(seconds, reverse=True)[:7])
    typer.echo(f"The slowest days' ticks, in ms: {slowest}")


def main(
    rulesets: Annotated[list[str] | None, typer.Argument(help="[default: all]")] = None,
    characters: Annotated[int, typer.Option(min=4 * TYPISTS)] = 2000,
) -> None:
    if unknown := set(rulesets or ()) - BENCHES.keys():
        raise typer.BadParameter(f"{', '.join(unknown)}: choose from {', '.join(BENCHES)}.")
    names = [f"P{number:04}" for number in range(characters)]
    for key in rulesets or BENCHES:
        typer.echo(f"\n{key}, with {characters:,} characters ...")
        with running(city(key, names)) as game:
            make_all_players(game)
            time_commands(game, BENCHES[key], names)
            time_ticks(game, names[0])


if __name__ == "__main__":
    typer.run(main)
