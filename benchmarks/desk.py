"""One whole cycle worked by its storyteller over telnet, counting the commands typed.

The city is generated. The storyteller is a script that acts only on the screen in front of it.
"""

import random
import re
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any

import typer
import yaml

from influence.cli.telnet import Telnet
from tests.e2e.harness import LiveGame

AREA, EXPERTISE = "Underworld", "Gangs"
ASSETS = {"Informant": "contact", "Fixer": "ally", "Shadow": "spy", "Crew": "backup"}
UNCLEAR = "Keep an eye on things for me, you know how."
NICKNAME = "the landlord"
ODD_ONE_IN = 10  # of players, each for an unclear form and for a name that no one has registered
WORDS = "Word comes back after a week, and it is worth the wait."
KINDS = ("answers", "rulings", "moving on", "look-ups")

_ORDER = re.compile(r"^(?:== Cycle \d+|-- Next): (\S+/.+?) [=-]{2}", re.MULTILINE)
_MAY_TELL = re.compile(r"^May tell:.* takes an action.*\n(?!\s*> )", re.MULTILINE)
_SUBJECT = re.compile(r"gathers information on (\w+)")
_WANTS_WORDS = re.compile(r"^Result: +success, grade", re.MULTILINE)
_TELLS_ITSELF = re.compile(r"^(Uncovers|Hears):", re.MULTILINE)


def city(rng: random.Random, players: int) -> dict[str, Any]:
    """Each player has four assets and an order for each. Half of them hold a place."""
    names = [f"P{number:04}" for number in range(players)]
    places = {f"Site {n}": {"owners": [name], "size": 2} for n, name in enumerate(names[::2])}
    world: dict[str, Any] = {"characters": {}, "places": places, "orders": {}}
    for name in names:
        rival = rng.choice([other for other in names if other != name])
        world["characters"][name] = _character(rng, rival)
        world["orders"][name] = _orders(rng, name, rival, places)
    return world


def _character(rng: random.Random, rival: str) -> dict[str, Any]:
    assets = {name: {"type": kind, "level": rng.randint(2, 4)} for name, kind in ASSETS.items()}
    for name in ("Informant", "Fixer"):
        assets[name] |= {"level": 3, "area": AREA, "expertise": [EXPERTISE]}
    traits = ("Wits", "Perception", "Alertness", "Elusion", "Intelligence", "Finance", "Resources")
    return {
        "stats": {"Influence": 3} | {trait: rng.randint(1, 4) for trait in traits},
        "areas": [AREA],
        "knows": [f"{rival}/Informant", f"{rival}/Resources"],
        "assets": assets,
    }


def _orders(
    rng: random.Random, name: str, rival: str, places: dict[str, Any]
) -> list[dict[str, Any]]:
    home = next((place for place, held in places.items() if name in held["owners"]), None)
    away = rng.choice([place for place in places if place != home])
    guard = {"action": "secure", "at": home} if home else {"action": "defend", "target": name}
    choices: dict[str, list[dict[str, Any]]] = {
        "Informant": [
            {"action": "gather", "target": rival, "text": "What are they up to?"},
            {"action": "gather", "text": "Who is new in town?", "expertise": EXPERTISE},
            {"action": "rumors", "influence": 1},
        ],
        "Fixer": [
            {"action": "act", "text": "Get the permit through.", "influence": 2},
            {"action": "act", "at": away, "text": "Have it raided.", "expertise": EXPERTISE},
            {"action": "uncover", "target": rival, "influence": 1},
            {"action": "cripple", "target": f"{rival}/{rng.choice(['Informant', 'Resources'])}"},
        ],
        "Shadow": [
            *[{"action": "counterintel", "target": name}] * 2,
            {"action": "surveil", "target": rival},
            {"action": "scout", "at": away},
        ],
        "Crew": [guard, guard, guard, {"action": "attack", "target": rival}],
    }
    return [{"asset": asset, **rng.choice(options)} for asset, options in choices.items()]


def form(name: str, rival: str) -> str:
    """Three plain actions, and one that only a person can make out."""
    actions = {
        "Informant": f"Gather Information on {rival}.",
        "Fixer": f"Uncover the assets of {rival}.",
        "Shadow": UNCLEAR,
        "Crew": f"Defend {name}.",
    }
    lines = [f"Player Name: {name}"]
    for number, (asset, action) in enumerate(actions.items(), 1):
        lines += [f"Action {number}:", f"Resource Name: {asset}", f"Action: {action}"]
    return "%r".join(lines)


def expect(client: Telnet, line: str, expected: str) -> str:
    reply = client.send(line)
    if expected not in " ".join(reply.split()):
        raise SystemExit(f"{line} answered:\n{reply}")
    return reply


def send_odd_orders(game: LiveGame, names: list[str]) -> dict[str, str]:
    """Returns, by order, the ruling that says what its player meant."""
    meant = {}
    for name, rival in zip(names[::ODD_ONE_IN], names[2::ODD_ONE_IN], strict=False):
        expect(game.login(name), f"+influence/submit {form(name, rival)}", "ubmitted")
        meant[f"{name}/Shadow"] = f"action surveil {rival}"
    for name, rival in zip(names[1::ODD_ONE_IN], names[3::ODD_ONE_IN], strict=False):
        expect(game.login(name), f"+influence/edit 1=gather {NICKNAME}", "kept as typed")
        meant[f"{name}/Informant"] = f"target {rival}"
    return meant


@dataclass
class Storyteller:
    client: Telnet
    meant: dict[str, str]
    typed: Counter[str] = field(default_factory=Counter)
    transcript: list[str] = field(default_factory=list)

    def work(self) -> None:
        screen = self._type("moving on", "+cycle/next", "")
        while shown := _ORDER.search(screen):
            screen = self._deal_with(shown[1], screen[shown.start() :])

    def _deal_with(self, address: str, screen: str) -> str:
        if ruling := self.meant.pop(address, None):
            screen = self._type("rulings", f"+cycle/rule ={ruling}", "Recounted")
        if not _WANTS_WORDS.search(screen) or _TELLS_ITSELF.search(screen):
            return self._type("moving on", "+cycle/next", "")
        # "Fixer takes an action" is nothing to tell until its text has been read.
        if _MAY_TELL.search(screen) and (subject := _SUBJECT.search(screen)):
            self._type("look-ups", f"+cycle/view {subject[1]}", subject[1])
        return self._type("answers", f"+cycle/answer {WORDS}", f"answered {address}")

    def _type(self, kind: str, line: str, expected: str) -> str:
        self.typed[kind] += 1
        reply = expect(self.client, line, expected)
        self.transcript.append(f"> {line}\n{reply}\n")
        return reply


def fixed_dice(seed: int) -> str:
    """Settings that give this throwaway game the same dice on every run."""
    return (
        "from influence.dice.streams import SeededDice as _Dice\n"
        "_seeded = _Dice.from_one\n"
        f"_Dice.from_one = staticmethod(lambda _: _seeded('desk {seed}'))\n"
    )


def play(game: LiveGame, names: list[str]) -> tuple[str, Storyteller]:
    """Returns the draft's heading, and the storyteller with an empty queue."""
    meant = send_odd_orders(game, names)
    staff = game.login("Staff")
    draft = expect(staff, "+cycle/resolve now", f"{len(names) * len(ASSETS)} orders")
    storyteller = Storyteller(game.login("Storyteller"), meant)
    storyteller.work()
    expect(staff, "+cycle/queue", "Nothing needs you")
    if meant or "to follow" in expect(staff, "+cycle/publish", "is published"):
        raise SystemExit("The desk left work undone.")
    return " ".join(draft[draft.index("To do:") :].partition(".")[0].split()), storyteller


def main(
    players: Annotated[int, typer.Option(min=4, help="Four orders each.")] = 40,
    seed: int = 1,
    transcript: Annotated[bool, typer.Option(help="Print every screen.")] = False,
) -> None:
    world = city(random.Random(seed), players)
    with TemporaryDirectory(prefix="influence-benchmark-") as folder:
        path = Path(folder) / "world.yaml"
        path.write_text(yaml.safe_dump(world))
        game = LiveGame(Path(folder) / "game", world=path, settings=fixed_dice(seed)).start()
        try:
            to_do, storyteller = play(game, list(world["characters"]))
        finally:
            game.stop()
    if transcript:
        typer.echo("\n".join(storyteller.transcript))
    typer.echo(f"{players} players, {players * len(ASSETS)} orders, seed {seed}. {to_do}.")
    for kind in KINDS:
        typer.echo(f"{storyteller.typed[kind]:>5}  {kind}")
    typer.echo(f"{storyteller.typed.total():>5}  in all, and staff's resolve and publish")


if __name__ == "__main__":
    typer.run(main)
