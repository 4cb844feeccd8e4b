"""The data commands as an owner runs them, on real games."""

import json
import os
import re
import resource
import sqlite3
import stat
import sys
import zipfile
from contextlib import closing

import pytest

from tests.e2e.harness import OWNER, eventually
from tests.rulesets.v20.test_import import CAMPAIGN
from tests.storage.conftest import influence, run_python

SCREENS = ("+influence", "+influence/report 4", "+influence/dossier", "+assets", "+note", "+cycle")
ROSTER = "Character,Asset,Type,Level,Spies\nAnn,,,,1\nAnn,Zed,spy,3,\nDee,Kit,spy,1,\n"


def screens(game):
    ann = game.login("Ann")
    return [ann.send(line) for line in SCREENS]


def restored(games, backup, address="", settings=""):
    game = games.new("serve", settings=f"INFLUENCE_POSTGRESQL = {address!r}\n{settings}")
    assert "as it stood" not in influence("restore", backup, "--dir", game.folder)
    return game


def is_private(path):
    return not stat.S_IMODE(path.stat().st_mode) & 0o077


def before_publishing(game):
    return sorted(game.folder.glob("backups/*-before-publish.zip"))


def test_backup_then_restore_gives_the_same_game(games, sample_backup, address, tmp_path):
    game = restored(games, sample_backup, address, "INFLUENCE_BACKUPS_KEPT = 1\n")
    here, backup = ("--dir", game.folder), tmp_path / "game.zip"
    before = screens(game.start(password=None))
    influence("backup", backup, *here)
    assert is_private(backup)
    assert "already running" in influence("restore", backup, *here, status=2)

    owner = game.login(OWNER)
    owner.send("+cycle/publish")
    (first,) = eventually(lambda: before_publishing(game), "a backup")
    owner.send("+cycle/resolve/publish now")
    assert screens(game) != before
    game.stop()
    (second,) = before_publishing(game)
    assert second != first

    assert "before-restore.zip" in influence("restore", backup, *here)
    assert screens(game.start(password=None)) == before
    game.stop()
    influence("restore", second, *here)
    influence("export", tmp_path / "world.yaml", *here)
    assert "  cycle: 6\n" in (tmp_path / "world.yaml").read_text()
    assert "Traceback" not in game.logs


def test_one_setting_moves_a_game_to_postgresql(games, sample_backup, new_postgresql):
    game = restored(games, sample_backup)
    before, settings = screens(game.start(password=None)), game.folder / "settings.py"
    game.stop()
    plain = settings.read_text()
    settings.write_text(f"{plain}INFLUENCE_POSTGRESQL = {new_postgresql()!r}\n")
    assert screens(game.start(password=None)) == before
    assert "Moved." in game.output and not (game.folder / "game.sqlite3").exists()
    assert "Saved" in game.join("Dee").send("+note/add First=Hello")
    game.stop()
    settings.write_text(plain)
    assert "was moved to PostgreSQL" in influence(*game.arguments, status=2)


def test_serve_backs_up_before_it_migrates(games, sample_backup):
    game = restored(games, sample_backup)
    with closing(sqlite3.connect(game.folder / "game.sqlite3")) as database:
        database.executescript(
            "DROP TABLE django_session; DELETE FROM django_migrations WHERE app = 'sessions'"
        )
    game.start(password=None)
    (backup,) = game.folder.glob("backups/*-before-migration.zip")
    with zipfile.ZipFile(backup) as archive, closing(sqlite3.connect(":memory:")) as copy:
        image = bytearray(archive.read("game.sqlite3"))
        image[18:20] = b"\1\1"  # a database in memory cannot have a write-ahead log
        copy.deserialize(image)
        assert not copy.execute("SELECT * FROM django_migrations WHERE app = 'sessions'").fetchall()


def test_restore_refuses_a_bad_backup_and_mends_a_damaged_game(games, sample_backup, tmp_path):
    game = restored(games, sample_backup)
    here, database = ("--dir", game.folder), game.folder / "game.sqlite3"
    sound, content = database.read_bytes(), sample_backup.read_bytes()
    (tmp_path / "bad.zip").write_bytes(content[:5000] + b"damage" + content[5006:])
    assert "is damaged" in influence("restore", tmp_path / "bad.zip", *here, status=2)
    with zipfile.ZipFile(sample_backup) as old, zipfile.ZipFile(tmp_path / "new.zip", "w") as new:
        manifest = json.loads(old.read("manifest.json")) | {"migrations": ["9999_future"]}
        new.writestr("manifest.json", json.dumps(manifest))
        new.writestr("game.sqlite3", old.read("game.sqlite3"))
    assert "newer release" in influence("restore", tmp_path / "new.zip", *here, status=2)
    assert database.read_bytes() == sound

    database.write_bytes(b"ruined" * 1000)
    assert "`influence restore`" in influence(*game.arguments, status=2)
    (game.folder / "house-rules.yaml").write_text("window_days: 9")
    assert "could not be read" in influence("restore", sample_backup, *here)
    assert [path.read_text() for path in game.folder.glob("house-rules.2*")] == ["window_days: 9"]
    assert database.read_bytes() == sound


def test_import_and_export_while_the_game_runs(games, sample_backup, tmp_path):
    game = restored(games, sample_backup).start(password=None)
    ann, here, roster = game.login("Ann"), ("--dir", game.folder), tmp_path / "roster.csv"
    roster.write_text(ROSTER)
    assert "row 4 (Dee): the game has no character" in influence("import", roster, *here, status=2)
    assert "- Ann/Zed: new" in influence("import", roster, "--create-logins", "--dry-run", *here)
    assert "Zed" not in ann.send("+assets")

    report = influence("import", roster, "--create-logins", *here)
    assert "Ann/Zed: Zed needs Spies 3" in report
    assert "Zed" in ann.send("+assets")
    dee = game.connect()
    dee.login("Dee", re.search(r"connect Dee (\S+)", report)[1])
    assert "Kit" in dee.send("+assets")
    assert "Dee" in ann.send("look")

    (accented := tmp_path / "accented.csv").write_text("Character,Wits\nZoë,2\n", "utf-8")
    assert "spelled Zoe" in influence("import", accented, "--create-logins", "--dry-run", *here)

    assert "--force" in influence("export", roster, *here, status=2)
    influence("export", roster, "--force", *here)
    assert is_private(roster) and '"Dee","Kit","spy"' in roster.read_text()


def test_an_import_can_be_undone_and_needs_no_evennia(games, sample_backup, tmp_path):
    here = ("--dir", restored(games, sample_backup).folder)
    before, after, roster = (tmp_path / f"{name}.csv" for name in ("before", "after", "roster"))
    influence("export", before, *here)
    roster.write_text("Character,Allies\nAnn,1\n")
    said = influence("import", roster, *here, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    assert "influence.cli.importing" in said and "evennia.objects.objects" not in said
    influence("restore", re.search(r"as it stood is in (.*)", said)[1], *here)
    influence("export", after, *here)
    assert after.read_text() == before.read_text()


def test_an_import_keeps_to_house_rules_that_live_elsewhere(games, sample_backup, tmp_path):
    rules, world = tmp_path / "rules.yaml", tmp_path / "world.yaml"
    rules.write_text("window_days: 9")
    world.write_text("rules: {window_days: 5}\ncharacters: {Ann: {}}")
    game = restored(games, sample_backup, settings=f"INFLUENCE_RULES_FILE = {str(rules)!r}")
    (game.folder / "house-rules.yaml").unlink()
    assert f"same rules in {rules}" in influence("import", world, "--dir", game.folder, status=2)


def test_a_world_moves_into_a_new_game_with_its_rules(games, tmp_path):
    game = games.start("serve")
    here, world = ("--dir", game.folder), tmp_path / "world.yaml"
    report = influence("import", CAMPAIGN, "--create-logins", *here)
    game.reload(game.login(OWNER))
    ann = game.connect()
    ann.login("Ann", re.search(r"connect Ann (\S+)", report)[1])
    assert "12 Mar 2027 CST" in " ".join(ann.send("+cycle").split())

    influence("export", world, *here)
    assert "nothing changed" in influence("import", world, *here)
    world.write_text(world.read_text().replace("America/Chicago", "UTC"))
    assert "other house rules" in influence("import", world, *here, status=2)


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process with Linux's prlimit")
def test_a_full_disk_and_a_killed_server_lose_nothing_that_was_answered(games, sample_backup):
    game = restored(games, sample_backup).start(password=None)
    cy, owner = game.login("Cy"), game.login(OWNER)
    cy.send("+influence/add Dot=gather: Who lit it?")
    # No file of the Server's can grow, or be written to at all.
    limits = resource.prlimit(game.server_pid, resource.RLIMIT_FSIZE)
    resource.prlimit(game.server_pid, resource.RLIMIT_FSIZE, (0, limits[1]))
    assert cy.send("+influence/submit").startswith("Sorry")
    assert owner.send("+cycle/publish").startswith("Sorry")
    assert "called off" in owner.send("@reload")
    resource.prlimit(game.server_pid, resource.RLIMIT_FSIZE, limits)
    assert "Dot" not in cy.send("+influence/report 5")
    assert "Submitted 1 order" in cy.send("+influence/submit")

    before = cy.send("+influence")
    game.crash_server()
    cy.wait_for("Server restarted")
    assert cy.send("+influence") == before
    assert "Who lit it?" in before


def test_the_commands_serve_a_host_game(sample_backup, tmp_path):
    run_python("-m", "evennia", "--init", "host", cwd=tmp_path)
    host = tmp_path / "host"
    with (host / "server" / "conf" / "settings.py").open("a") as settings:
        settings.write('\nINSTALLED_APPS += ["influence"]\n')
    assert "house rules differ" in influence("restore", sample_backup, cwd=host)
    (tmp_path / "roster.csv").write_text("Character,Allies\nAnn,1\n")
    assert "Hal needs Allies 3" in influence("import", "roster.csv", "--dir", host, cwd=tmp_path)
    influence("backup", cwd=host)
    (backup,) = host.glob("server/backups/*-manual.zip")
    assert is_private(backup) and backup.with_name(".gitignore").exists()

    other = 'from server.conf.settings import *\nDATABASES["default"]["NAME"] += ".other"'
    (host / "server" / "conf" / "other.py").write_text(other)
    elsewhere = ("backup", "--settings", "server.conf.other")
    assert "no database yet" in influence(*elsewhere, cwd=host, status=2)
    assert "Our tables are up to date" in influence("doctor", cwd=host)

    removed = run_python("-m", "evennia", "influence_remove", "--yes", cwd=host)
    assert "older release" in influence("sheets", cwd=host, status=2)
    influence("restore", re.search(r"as it stood is in (.*)", removed)[1], cwd=host)
    assert "Hal needs Allies 3" in influence("sheets", cwd=host)
