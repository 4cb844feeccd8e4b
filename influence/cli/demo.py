"""`influence demo`: a sample city with a login for everyone in it."""

import hashlib
import tempfile
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import typer
from django.conf import settings
from django.contrib.auth.hashers import make_password

from influence.choice import DEFAULT, LEDGER, WINDOWED, read_world
from influence.cli import database, handclock, launch, passwords, tour
from influence.cli.environment import GAME_CODE, load_game
from influence.cli.folder import DataFolder
from influence.cli.ports import Ports, free_ports
from influence.cli.supervisor import Supervisor
from influence.cli.telnet import connect_line
from influence.errors import Refusal
from influence.text.documents import STORAGE, read_document
from influence.text.names import fold, pick
from influence.worldfile.contents import GameFile

_SAMPLES = {key: each.sample or key for key, each in WINDOWED.items()} | {
    key: key for key in LEDGER
}
STORYTELLER, STAFF = "Storyteller", "Staff"
_DESK_PERMISSIONS = {STORYTELLER: ["Storyteller"], STAFF: ["Admin", "reload"]}
# Evennia's first account. It has no password, so no one can log in to it.
_OWNER = "demo.owner"


@dataclass
class DemoRecord:
    """Remembers how a demo was set up, so that a later start can say how to log in."""

    world_digest: str
    players: list[str]
    password: str

    @property
    def logins(self) -> list[str]:
        return [*self.players, *_DESK_PERMISSIONS]


def sample(ruleset: str | None) -> Path:
    """The world file that shows a ruleset off. Its tour is beside it."""
    return GAME_CODE / "world" / f"{pick(ruleset or DEFAULT, _SAMPLES, 'There is no ruleset')}.yaml"


def demo(folder: DataFolder, ports: Ports, world: Path | None, password: str | None) -> None:
    with launch.in_the_foreground():
        if password is not None:
            passwords.check(password)
        source = world or sample(None)
        city = _read_city(source)
        with folder.claimed() as lock:
            launch.prepare(folder, ports)
            if database.has_game():
                record = _resume(folder, world, password)
            else:
                typer.echo("Building the sample city ...")
                record = _describe(city, source, password)
                _build(folder, city, record, seed=None)
            database.bring_up_to_date()
            launch.run_game(folder, ports, lock, _welcome(record))


def play_tour(world: Path, password: str | None) -> None:
    with launch.in_the_foreground(), tempfile.TemporaryDirectory(prefix="influence-") as path:
        if password is not None:
            passwords.check(password)
        folder, ports, city = DataFolder(Path(path)), free_ports(), _read_city(world)
        record, script = _describe(city, world, password), _tour_of(world)
        folder.settings.write_text(handclock.SETTING)
        handclock.set_to(folder.path, tour.START)
        with folder.claimed() as lock:
            typer.echo("Building the sample city ...", err=True)
            load_game(folder, ports)
            _build(folder, city, record, seed=script.seed)
            database.bring_up_to_date()
            with Supervisor(folder, ports, lock).running():
                for text in tour.transcript(script, folder.path, ports.telnet, record.password):
                    typer.echo(text)


def _read_city(world: Path) -> GameFile:
    city = read_world(world)
    reserved = {fold(name) for name in (*_DESK_PERMISSIONS, _OWNER)}
    for name in city.logins:
        if fold(name) in reserved:
            raise Refusal(
                f"{world}: the demo has its own login called {name}. Rename that character."
            )
        if '"' in name:
            raise Refusal(
                f"{world}: {name} could not log in. Take the double quotes out of the name."
            )
    return city


def _describe(city: GameFile, world: Path, password: str | None) -> DemoRecord:
    return DemoRecord(
        world_digest=_digest(world),
        players=list(city.logins),
        password=password or passwords.invent(),
    )


def _build(folder: DataFolder, city: GameFile, record: DemoRecord, seed: str | None) -> None:
    if folder.house_rules.exists() and not folder.demo_record.exists():
        raise Refusal(
            f"The demo would overwrite {folder.house_rules}. Put those rules under `rules:` in "
            "a world file, or choose another folder with --dir."
        )
    folder.demo_record.write_text(STORAGE.dumps(record, indent=2))
    folder.house_rules.write_text(city.rules_text, encoding="utf-8")
    settings.INFLUENCE_RULES_FILE = str(folder.house_rules)
    try:
        with database.new_game(_OWNER, password=None):
            from influence.cli import logins
            from influence.worldfile.services import import_world

            logins.remove_owner_from_play()
            # Hashing is slow by design, and they all share the password.
            hashed = make_password(record.password)
            for name in record.logins:
                logins.create_login(name, hashed, _DESK_PERMISSIONS.get(name, ()))
            import_world(city, seed=seed)
    finally:
        if not database.has_game():
            folder.house_rules.unlink()
            folder.demo_record.unlink()


def _resume(folder: DataFolder, world: Path | None, password: str | None) -> DemoRecord:
    if not folder.demo_record.exists():
        raise Refusal(
            f"{folder.path} holds a real game. Start it with `influence serve`, "
            "or choose another folder with --dir."
        )
    record = STORAGE.loads(folder.demo_record.read_bytes(), DemoRecord)
    if world and _digest(world) != record.world_digest:
        raise Refusal(
            f"{folder.path} holds a demo of a different world from {world}. "
            "Choose another folder with --dir, or delete that one to start again."
        )
    if password and password != record.password:
        database.set_password(record.logins, password)
        record.password = password
        folder.demo_record.write_text(STORAGE.dumps(record, indent=2))
    typer.echo("Carrying on with the city as you left it.")
    return record


def _tour_of(world: Path) -> tour.Tour:
    return read_document(world.with_suffix(".tour.yaml"), tour.Tour)


def _digest(world: Path) -> str:
    return hashlib.sha256(world.read_bytes()).hexdigest()


def _welcome(record: DemoRecord) -> str:
    suggestions = _suggestions(record)
    margin = max(len(login) for login, _ in suggestions)
    logins = textwrap.fill(
        ", ".join(record.logins), 78, initial_indent="Logins:   ", subsequent_indent=" " * 10
    )
    return "\n".join(
        [
            "",
            logins,
            f"Password: {record.password}",
            f"To enter: {connect_line(suggestions[0][0], record.password)}",
            "",
            "Things to try:",
            *(f"  as {login:<{margin}}  {command}" for login, command in suggestions),
        ]
    )


def _suggestions(record: DemoRecord) -> Sequence[tuple[str, str]]:
    for world in filter(Path.exists, map(sample, _SAMPLES)):
        if _digest(world) == record.world_digest:
            return [pair for each in _tour_of(world).suggestions for pair in each.items()]
    player = record.logins[0]
    return [
        (player, "+influence"),
        (player, "+assets"),
        (STAFF, "+cycle/resolve now"),
        (STAFF, "+cycle/publish"),
        (player, "+influence/report"),
    ]
