"""Starting and stopping real games."""

import re
import signal
import subprocess
from pathlib import Path

from influence.cli.ports import SPAN, Ports
from tests.e2e.harness import OWNER, eventually, run_influence

WORLD = """
rules: {timezone: America/Chicago}
characters:
  Jo: {}
  Mary Ann: {}
  The Mayor: {npc: true}
"""


def children_of(game):
    listing = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid="], text=True)
    pairs = [tuple(map(int, line.split())) for line in listing.splitlines()]
    return [pid for pid, parent in pairs if parent == game.process.pid]


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True)
    return state.stdout.strip()[:1] not in ("", "Z")


def listening_on(pids):
    """Linux lists sockets by inode, with addresses in hexadecimal."""
    owned = {str(link.readlink()) for pid in pids for link in Path(f"/proc/{pid}/fd").iterdir()}
    tables = [Path("/proc/net/tcp"), Path("/proc/net/tcp6")]
    rows = [line.split() for t in tables if t.exists() for line in t.read_text().splitlines()[1:]]
    addresses = [
        row[1].split(":") for row in rows if row[3] == "0A" and f"socket:[{row[9]}]" in owned
    ]
    return {(host, int(port, 16)) for host, port in addresses}


def test_a_real_game_from_a_killed_set_up_to_a_clean_stop(games):
    game = games.new("serve")
    game.launch()
    eventually((game.folder / "game.unfinished").exists, "the set-up to begin")
    game.stop(signal.SIGKILL)

    game.start(password=None)
    game.password = re.search(rf"connect {OWNER} (\S+)", game.output)[1]
    owner = game.login(OWNER)
    game.reload(owner)

    game.crash_server()
    owner.wait_for("Server restarted")
    assert "The Server crashed" in game.output
    assert "The Back Room" in owner.send("look")

    children = children_of(game)
    assert len(children) == 2
    assert game.stop(signal.SIGINT) == 0
    assert not any(map(is_running, children))
    assert "Traceback" not in game.output + game.logs
    assert "holds a real game" in run_influence("demo", *game.arguments[1:]).stderr


def test_a_game_listens_on_loopback_alone_and_dies_with_its_launcher(games):
    game = games.start("serve")
    children = children_of(game)
    if Path("/proc/net/tcp").exists():
        addresses = listening_on(children)
        assert {host for host, _ in addresses} == {"0100007F"}
        assert {port for _, port in addresses} <= set(range(game.port, game.port + SPAN))

    game.stop(signal.SIGKILL)
    eventually(lambda: not any(map(is_running, children)), "the children to exit")
    Ports(game.port).check_free()


def test_shutdown_from_inside_ends_the_launcher(games):
    game = games.start("serve")
    game.login(OWNER).write(b"@shutdown\r\n")
    assert game.process.wait(60) == 0
    assert game.output.endswith("Stopped.\n")


def test_a_demo_of_another_world_keeps_its_data_and_its_world(games, tmp_path):
    world = tmp_path / "world.yaml"
    world.write_text(WORLD)
    game = games.new(world=world).start(password=None)
    assert "Logins:   Jo, Mary Ann, Storyteller, Staff\n" in game.output
    assert len(re.findall(r"^  as .* \+\w+", game.output, re.MULTILINE)) == 5
    assert "America/Chicago" in (game.folder / "house-rules.yaml").read_text()

    game.password = re.search(r"Password: (\S+)", game.output)[1]
    for name in ("Jo", "Storyteller", "Staff"):
        assert f"You become {name}" in game.login(name).arrival
    game.login("Mary Ann").send("setdesc Still here.")
    assert game.stop() == 0

    game.start(password=None)
    assert f"Password: {game.password}" in game.output
    assert "Still here." in game.login("Mary Ann").send("look me")
    game.reload(game.login("Staff"))
    game.stop()

    assert "holds a demo" in run_influence("serve", "--dir", game.folder).stderr
    world.write_text("characters: {Zed: {}}")
    refused = run_influence(*game.arguments)
    assert refused.returncode == 2
    assert "different world" in refused.stderr
