"""The wheel and the git URL, in fresh environments. These download from the package index."""

import os
import re
import shutil
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from influence.cli.ports import free_ports
from influence.cli.telnet import Telnet
from tests.e2e import installs
from tests.e2e.harness import OWNER, PASSWORD, PATIENCE_SECONDS, eventually
from tests.e2e.installs import ONE_LINE, Install, StockGame
from tests.web.reader import Reader

STACKS = {
    "oldest": (("3.11",), "evennia==4.2.0"),
    "newest": (("3.13", "3.12"), "evennia>=6"),
}
WRITES = 60
HOST_COMMAND = """
from evennia import Command


class CmdNote(Command):
    key = "+note"

    def func(self):
        self.msg("The host's own notes.")


class AccountCmdSet(AccountCmdSet):
    def at_cmdset_creation(self):
        super().at_cmdset_creation()
        self.add(CmdNote)
"""
WEB_ON_LOOPBACK = """
WEBSERVER_ENABLED = True
WEBSERVER_INTERFACES = ["127.0.0.1"]
WEBSERVER_PORTS = [({0.web}, {0.inner_web})]
"""
OLD_NOTE = {
    "title": "Jace",
    "category": "Contacts",
    "text": "Level: 1%rRole: Fence%rArea of Influence: Underworld",
    "approved": True,
}


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    sources = installs.copy_sources(tmp_path_factory.mktemp("sources"))
    installs.uv("build", "--wheel", "--python", installs.find_python("3.11"), sources)
    (built,) = (sources / "dist").glob("*.whl")
    return built


@pytest.fixture(params=STACKS)
def host(request, tmp_path):
    """A running game with a +note of its own, which has never heard of us."""
    versions, evennia = STACKS[request.param]
    # This inflect is quicker to import, and the git install below has the newest.
    install = Install(tmp_path / "venv", installs.find_python(*versions), evennia, "inflect<6")
    game = StockGame(install, tmp_path / "mygame")
    game.add_settings(WEB_ON_LOOPBACK.format(game.ports))
    with (game.folder / "commands" / "default_cmdsets.py").open("a") as cmdsets:
        cmdsets.write(HOST_COMMAND)
    # As in live games: this cannot be imported until Evennia has been set up.
    with (game.folder / "web" / "urls.py").open("a") as urls:
        urls.write("import evennia.commands.default.help\n")
    try:
        game.evennia("migrate")
        game.start()
        yield game
    finally:
        game.kill()


def test_a_live_stock_game_takes_the_wheel_plays_a_cycle_and_gives_it_back(host, wheel):
    with host.login(OWNER) as owner, host.join("Ann") as ann:
        owner.send(f"py self.search('Ann', global_search=True).db.notes = [{OLD_NOTE}]")
        settings, before = host.settings.read_text(), host.dump()

        host.install.pip("install", wheel)
        host.add_settings(ONE_LINE)
        assert "Run `evennia migrate`" in host.doctor(status=1)
        host.evennia("migrate")
        host.evennia("reload")
        owner.wait_for("Server restarted")
        assert "has its own +note, so ours stands aside" in host.log
        findings = host.doctor()
        assert "It is +influence/note here" in findings and "`evennia reboot`" in findings

        assert "Would copy 1 note" in host.evennia("influence_import_notes", "--dry-run")
        assert "Copied 1 note" in host.evennia("influence_import_notes")
        _play_a_cycle(owner, ann)
        _use_the_portal(host.ports.web, ann)
        _write_while_pages_are_read(host.ports.web, ann)
        _crash(host, ann)
        jace = "api.assets(self.search('Ann', global_search=True))[0]"
        owner.send(f"py from influence import api; {jace}.db.influence_mark = 1")
        assert any("influence_mark" in line for line in host.dump())
        assert "`evennia stop` first" in host.evennia("influence_remove", "--yes", status=1)
    assert "Traceback" not in host.log

    host.evennia("stop")
    eventually(lambda: not list(host.folder.glob("server/*.pid")), "the game to stop")
    assert "Removed." in host.evennia("influence_remove", "--yes")
    host.settings.write_text(settings)
    host.install.pip("uninstall", "evennia-influence")
    after = host.dump()
    assert [line for line in after if "influence" in line.lower()] == []
    assert _lasting(after) == _lasting(before)

    host.start()
    with host.login("Ann") as ann:
        assert ann.send("+note") == "The host's own notes."
        assert "not available" in ann.send("+influence")
    assert "Traceback" not in host.log


def _play_a_cycle(owner, ann):
    owner.send("+influence/set Ann=Contacts 1")
    assert "In force" in owner.send("+influence/note/approve Ann/Jace")
    owner.send("+cycle/open")
    ann.read()
    assert ann.send("+note") == "The host's own notes."
    assert "+influence/note/add" in ann.send("help +influence/note")
    assert "6 dice" in ann.send("+influence/add Jace=gather: Who runs the docks?")
    ann.send("+influence/submit")
    owner.send("+cycle/resolve now")
    owner.send("+cycle/answer Ann/1=The harbour master.")
    owner.send("+cycle/publish")
    assert "Your report for cycle 1 is ready" in ann.read()
    assert "The harbour master." in ann.send("+influence/report")


def _use_the_portal(port, typing):
    assert f":{port}/influence/" in typing.send("+influence/web")
    ann, owner = Reader(port, "Ann"), Reader(port, OWNER)
    ann.send("/influence/notes/", do="add", title="Plan", text="Wait.")
    owner.send("/influence/desk/approvals/?note=Ann/2", do="approve")
    typing.wait_for('approved your note "Plan"')
    for reader in (ann, owner):
        for path in set(re.findall(r'(?:href|src)="(/[^"]*)"', reader.read("/influence/"))):
            assert reader.read(path), path
    assert "Cycle 2 is open" in ann.read("/influence/")
    assert "Ann" in ann.read("/")  # the game's own site, which shares the login


def _write_while_pages_are_read(port, ann):
    """Each page that a signed-in reader views saves their session, on another thread."""
    reader, done = Reader(port, "Ann"), Event()

    def read():
        while not done.is_set():
            reader.read("/influence/rules/")

    with ThreadPoolExecutor() as pool:
        readers = [pool.submit(read) for _ in range(2)]
        try:
            for number in range(WRITES):
                assert "Saved" in ann.send(f"+influence/note/add Day {number}=Rain.")
        finally:
            done.set()
    for each in readers:
        each.result()


def _crash(host, ann):
    pid_file = host.folder / "server" / "server.pid"
    os.kill(int(pid_file.read_text()), signal.SIGKILL)
    pid_file.unlink()
    host.evennia("start")
    ann.wait_for("Server restarted")
    assert "Wait." in ann.send("+influence/note Plan")


def _lasting(dump):
    """The structure, and the tables that playing does not change."""
    tables = ("django_migrations", "django_content_type", "auth_permission", "scripts_scriptdb")
    starts = ("CREATE", *(f'INSERT INTO "{table}"' for table in tables))
    return sorted(line for line in dump if line.startswith(starts))


@pytest.fixture(scope="module")
def from_git(tmp_path_factory):
    git = shutil.which("git") or installs.missing("git")
    sources = installs.copy_sources(tmp_path_factory.mktemp("repository"))
    author = ("-c", "user.name=Test", "-c", "user.email=test@example.com")
    for step in (("init",), ("add", "."), (*author, "commit", "-m", "Everything")):
        installs.run(git, *step, cwd=sources)
    python = installs.find_python(*STACKS["newest"][0])
    return Install(tmp_path_factory.mktemp("venv"), python, f"git+{sources.as_uri()}")


def test_the_tour_plays_from_a_git_install(from_git):
    assert "Gulf Heritage Partners" in from_git.run("influence", "demo", "--tour")


def test_a_game_is_served_from_a_git_install(from_git, tmp_path):
    port, output = free_ports().telnet, tmp_path / "output"
    command = [from_git.bin / "influence", "serve", "--port", str(port), "--password", PASSWORD]
    with output.open("w") as sink:
        pipes = {"stdin": subprocess.DEVNULL, "stdout": sink, "stderr": sink}
        server = subprocess.Popen(command, cwd=tmp_path, env=from_git.environment, **pipes)
    try:
        eventually(lambda: "\nReady" in output.read_text() or server.poll() is not None, "Ready")
        assert server.poll() is None, output.read_text()
        with Telnet(port) as owner:
            owner.login(OWNER, PASSWORD)
            assert "+assets" in owner.send("+help")
        assert "No faults." in from_git.run("influence", "doctor")
    finally:
        server.terminate()
        status = server.wait(PATIENCE_SECONDS)
    assert status == 0
