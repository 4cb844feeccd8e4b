"""A real game in a data folder, played with no server, for the tools that need one."""

from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings

from influence.choice import read_world
from influence.cli import database
from influence.cli.environment import load_game
from influence.cli.folder import DataFolder
from influence.cli.ports import DEFAULT_PORT, Ports
from influence.core.actor import Actor, Role
from influence.text.layout import as_text

WORLD = Path(__file__).parents[1] / "tests" / "storage" / "campaign.yaml"
PASSWORD = "open-sesame-42"


def now() -> datetime:
    return datetime(2027, 3, 1, 18, 0, tzinfo=UTC)


def load(folder: DataFolder, postgresql: str = "") -> None:
    folder.house_rules.write_text(read_world(WORLD).rules_text)
    folder.settings.write_text(f"INFLUENCE_POSTGRESQL = {postgresql!r}\n")
    load_game(folder, Ports(DEFAULT_PORT))
    settings.INFLUENCE_CLOCK = f"{__name__}.now"
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]


def found() -> None:
    from django.contrib.auth.hashers import make_password

    with database.new_game("Owner", PASSWORD):
        from influence.cli import logins
        from influence.worldfile.services import import_world

        world = read_world(WORLD)
        for name in world.logins:
            logins.create_login(name, make_password(PASSWORD))
        import_world(world, seed="sample")


def play(name: str, line: str) -> None:
    from influence.catalog import run_line
    from influence.characters.services import find

    role = Role.STAFF if name == "Owner" else Role.PLAYER
    screen = run_line(Actor(find(None, name).pk, name, role, now()), line)
    if screen.refused:
        raise RuntimeError(f"{name}> {line}\n{as_text(screen)}")
