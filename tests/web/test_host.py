"""The portal in a stock game that has installed the wheel and added the one line."""

import re

import pytest

from tests.e2e import installs
from tests.e2e.harness import OWNER
from tests.e2e.test_install import STACKS, wheel  # noqa: F401
from tests.web.reader import Reader

_WEB_ON_LOOPBACK = """
WEBSERVER_ENABLED = True
WEBSERVER_INTERFACES = ["127.0.0.1"]
WEBSERVER_PORTS = [({0.web}, {0.inner_web})]
"""


@pytest.fixture(params=STACKS)
def host(request, tmp_path, wheel):  # noqa: F811
    versions, evennia = STACKS[request.param]
    install = installs.Install(tmp_path / "venv", installs.find_python(*versions), evennia, wheel)
    game = installs.StockGame(install, tmp_path / "mygame")
    game.add_settings(installs.ONE_LINE + _WEB_ON_LOOPBACK.format(game.ports))
    try:
        game.evennia("migrate")
        game.start()
        yield game
    finally:
        game.kill()


def test_a_stock_game_serves_the_portal_beside_its_own_site(host):
    with host.join("Ann") as typing:
        assert f":{host.ports.web}/influence/" in typing.send("+influence/web")
        ann, owner = Reader(host.ports.web, "Ann"), Reader(host.ports.web, OWNER)
        owner.send("/influence/desk/calendar/", do="open")
        ann.send("/influence/notes/", do="add", title="Plan", text="Wait.")
        owner.send("/influence/desk/approvals/", do="approve", note="Ann/1")
        typing.wait_for('approved your note "Plan"')
    for reader in (ann, owner):
        for path in set(re.findall(r'(?:href|src)="(/[^"]*)"', reader.read("/influence/"))):
            assert reader.read(path), path
    assert "Cycle 1 is open" in ann.read("/influence/")
    assert "Ann" in ann.read("/")  # the game's own site, which shares the login
    assert "Traceback" not in host.log
