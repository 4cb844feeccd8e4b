"""One real game on PostgreSQL, and the ordinary troubles that it must come back from."""

import socket
import sys
import zipfile
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlencode

import psycopg
import pytest

from tests.e2e.conftest import module_games  # noqa: F401
from tests.e2e.harness import OWNER, PASSWORD, eventually
from tests.storage.conftest import influence
from tests.storage.test_live import restored
from tests.web.markup import form_with
from tests.web.reader import Reader

on_linux = pytest.mark.skipif(
    sys.platform != "linux", reason="uses Linux's many loopback addresses"
)


@pytest.fixture(scope="module")
def game(module_games, sample_backup, new_postgresql):  # noqa: F811
    address = new_postgresql()
    game = restored(module_games, sample_backup, address).start(password=None)
    game.address = address
    return game


def count(game, rows):
    with psycopg.connect(game.address) as database:
        return database.execute(f"SELECT count(*) FROM {rows}").fetchone()[0]


def test_commands_logins_and_pages_work_straight_after_a_restart(game, new_postgresql):
    ann, reader = game.login("Ann"), Reader(game.port + 1, "Ann")
    for works in (
        lambda: "Saved" in ann.send("+note/add Back=Again"),
        lambda: "You become Cy" in game.login("Cy").arrival,
        lambda: "Back" in reader.read("/influence/notes/"),
    ):
        with new_postgresql.stopped():
            pass
        assert works()


def test_lines_are_refused_while_the_database_is_away(game, new_postgresql):
    ann, owner, pid = game.login("Ann"), game.login(OWNER), game.server_pid
    ann.send("+note/paste Holes\none")
    with new_postgresql.stopped():
        for answer in (ann.send("two"), owner.send("@reload"), owner.send("+cycle")):
            assert "cannot reach its database" in answer
        assert "Cannot reach the database" in influence("doctor", "--dir", game.folder, status=2)
    assert ann.send("three\n.").startswith("Nothing was saved.")
    assert game.server_pid == pid


def test_play_goes_on_after_a_crash_even_if_the_next_start_fails(game, new_postgresql):
    ann, cy, owner = game.login("Ann"), game.login("Cy"), game.login(OWNER)
    cy.send("+note/paste Holes\none")
    owner.send("ooc")
    with new_postgresql.stopped():
        game.crash_server()
        eventually(lambda: game.output.count("The Server crashed") == 2, "a start that fails")
        ann.write(b"+note/add Held=Typed meanwhile\r\n")
    assert "Held" in ann.wait_for("Saved")
    assert cy.send(".").count("Nothing was saved.") == 1
    assert "not available" in owner.send("+influence")
    assert "after a crash" in influence("doctor", "--dir", game.folder)
    owner.send("ic")


def test_the_scheduler_publishes_and_staff_hear_that_the_backup_failed(game):
    owner, backups = game.login(OWNER), game.folder / "backups"
    backups.rename(away := game.folder / "away")
    backups.touch()
    owner.send("+cycle/publish")
    owner.wait_for("The latest backup failed")
    assert "FAULT Backups" in influence("doctor", "--dir", game.folder, status=1)
    backups.unlink()
    away.rename(backups)
    influence("backup", "--dir", game.folder)
    assert count(game, "influence_health WHERE backup_fault = ''") == 1
    assert count(game, "pg_database WHERE datname LIKE 'influence_backup_check%'") == 0


def test_the_doctor_notices_a_pg_dump_older_than_the_server(game, tmp_path, monkeypatch):
    (old := tmp_path / "pg_dump").write_text("#!/bin/sh\necho 'pg_dump (PostgreSQL) 9.6.24'\n")
    old.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    assert "FAULT Backups" in influence("doctor", "--dir", game.folder, status=1)


def on_psycopg2(games, address):
    """A stopped game with Django's own settings for its database, and only the older driver."""
    options = psycopg.conninfo.conninfo_to_dict(address)
    database = {"ENGINE": "django.db.backends.postgresql", "NAME": options.pop("dbname")}
    settings = "import sys; sys.modules['psycopg'] = None\n"
    settings += f"DATABASES = {{'default': {database | {'OPTIONS': options}}}}\n"
    stopped = games.new("serve", settings=settings)
    stopped.address = address
    (stopped.folder / "secret-key").write_text("only for tests")
    return stopped


def test_psycopg2_backs_up_and_restores_even_a_newer_dump(game, games, new_postgresql, tmp_path):
    old, new = tmp_path / "old.zip", tmp_path / "new.zip"
    influence("backup", old, "--dir", on_psycopg2(games, game.address).folder)
    with zipfile.ZipFile(old) as source, zipfile.ZipFile(new, "w") as target:
        # As pg_dump 17 sets transaction_timeout, which a server of 15 does not know.
        unknown = b"SET later_timeout = 0;\nSET lock_timeout"
        target.writestr("game.sql", source.read("game.sql").replace(b"SET lock_timeout", unknown))
        target.writestr("manifest.json", source.read("manifest.json"))
    copy = on_psycopg2(games, new_postgresql())
    influence("restore", new, "--dir", copy.folder)
    assert count(copy, "influence_note") == count(game, "influence_note") > 0


def test_a_backup_that_would_not_restore_is_a_failure(game, tmp_path):
    """PostgreSQL does not check old rows against a function that has changed, until a restore."""
    rule = "CREATE OR REPLACE FUNCTION allowed() RETURNS bool LANGUAGE sql AS 'SELECT {}';"
    table = "CREATE TABLE odd (n int CHECK (allowed())); INSERT INTO odd VALUES (1);"
    with psycopg.connect(game.address, autocommit=True) as database:
        database.execute(rule.format("true") + table + rule.format("false"))
        said = influence("backup", tmp_path / "odd.zip", "--dir", game.folder, status=2)
        database.execute("DROP TABLE odd; DROP FUNCTION allowed")
    assert "failed a trial restore" in said and (tmp_path / "odd.zip").exists()


def test_a_client_gets_its_own_encoding(game):
    ann = game.login("Ann")
    ann.send("+note/add Accents=\u201cCaf\u00e9\u201d \u2014 Dvo\u0159\u00e1k \u6771")
    ann.send("option encoding=latin-1")
    ann.write(b"+note/add Typed=na\xefve\r\n")
    ann.send("+note Accents\n+note Typed")
    assert b'"Caf\xe9" - Dvor\xe1k ?' in ann.raw
    assert b"na\xefve" in ann.raw


def test_a_line_that_never_ends_is_refused_when_it_does(game):
    ann = game.login("Ann")
    assert "too long" in ann.send("+note/add Long=" + "x" * 500_000)


@pytest.mark.parametrize(
    "announcement",
    [b"Content-Length: 300000000\r\n\r\n", b"Transfer-Encoding: chunked\r\n\r\n11e1a300\r\n"],
)
def test_the_portal_refuses_a_huge_request_before_it_has_all_come(game, announcement):
    with socket.create_connection(("127.0.0.1", game.port + 1), timeout=30) as visitor:
        head = b"POST /influence/sign-in/ HTTP/1.1\r\nHost: localhost\r\n"
        visitor.sendall(head + announcement + b"x" * 2_600_000)
        answer = visitor.recv(1000)
    assert answer.startswith(b"HTTP/1.1 413") and b"2,500,000" in answer


def signs_in(game, address, password, **headers):
    with closing(HTTPConnection("127.0.0.1", game.port + 1, source_address=(address, 0))) as web:
        web.request("GET", "/influence/sign-in/")
        page = web.getresponse()
        form = form_with(page.read().decode(), "sign-in")
        sent = urlencode(form.pressed("sign-in", name="Cy", password=password))
        headers["Cookie"] = page.headers["Set-Cookie"].partition(";")[0]
        headers["Content-Type"] = "application/x-www-form-urlencoded"
        web.close()
        web.request("POST", "/influence/sign-in/", sent, headers)
        status = web.getresponse().status
    assert status in (303, 422)
    return status == 303


@on_linux
def test_visitors_are_throttled_and_banned_by_their_own_address(game):
    for _ in range(5):
        assert not signs_in(game, "127.0.0.2", "wrong")
    game.login(OWNER).send("ban 127.0.0.4\nyes")
    assert signs_in(game, "127.0.0.3", PASSWORD)
    for address in ("127.0.0.2", "127.0.0.4"):
        claims = {"X-Forwarded-For": "127.0.0.3", "X_Forwarded_For": "127.0.0.3"}
        assert not signs_in(game, address, PASSWORD, **claims)
    # The game's own proxy is on 127.0.0.1, and adds the visitor to whatever they claimed.
    assert signs_in(game, "127.0.0.1", PASSWORD, **{"X-Forwarded-For": "127.0.0.4, 127.0.0.3"})
    assert not signs_in(game, "127.0.0.1", PASSWORD, **{"X-Forwarded-For": "127.0.0.3, 127.0.0.4"})


def test_signed_out_views_store_nothing(game):
    before = count(game, "django_session")
    for path in ("/", "/influence/city/", "/influence/sign-in/", "/nowhere/"):
        with closing(HTTPConnection("127.0.0.1", game.port + 1)) as web:
            web.request("GET", path, headers={"Cookie": "sessionid=" + "a" * 32})
            assert web.getresponse().status in (200, 404)
    assert count(game, "django_session") == before
