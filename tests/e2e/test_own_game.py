"""The ready-made game over telnet. These tests share one server, each with its own players."""

import http.client
import socket
import ssl
import stat
import subprocess

import pytest

from influence.cli.telnet import LoginError
from tests.e2e.harness import OWNER, run_influence
from tests.host import probe

MARKUP = "Ally|Contact |rred|n |/ |lclook|ltme|le {{x}} {r $pad(a) <b>&amp; -- == C++"


@pytest.fixture(scope="module")
def live(module_games):
    game = module_games.new("serve", settings=probe.SETTINGS)
    game.arguments.append("--tls")
    certify(game.folder / "server")
    return game.start()


def certify(folder):
    """Makes a root, which signs a second authority, which signs the game's certificate."""
    folder.mkdir()
    signer = ""
    for name in ("root", "middle", "ssl"):
        files = f"-subj /CN={name} -keyout {name}.key -out {name}.cert"
        line = f"openssl req -x509 -newkey rsa:2048 -nodes {files} {signer}"
        subprocess.run(line.split(), cwd=folder, check=True, capture_output=True)
        signer = f"-CA {name}.cert -CAkey {name}.key"
    with (folder / "ssl.cert").open("a") as chain:
        chain.write((folder / "middle.cert").read_text())


def test_a_client_that_trusts_only_the_root_is_greeted_over_tls(live):
    client = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    client.load_verify_locations(live.folder / "server/root.cert")
    plain = socket.create_connection(("127.0.0.1", live.port + 3), timeout=60)
    with client.wrap_socket(plain, server_hostname="ssl") as secure, secure.makefile("rb") as lines:
        assert any(b"connect <name>" in line for line in lines)


def test_only_the_owner_is_told_at_login_what_is_left_to_set_up(live):
    assert "+cycle/open" in live.output
    assert "+cycle/open" in live.login(OWNER).arrival
    assert "+cycle/open" not in live.join("Pia").arrival


def test_the_connection_screen_says_how_to_get_in(live):
    greeting = live.connect().greeting
    assert "connect <name> <password>" in greeting
    assert "create <name> <password>" in greeting
    assert max(map(len, greeting.splitlines())) <= 78


def test_a_wrong_password_is_refused(live):
    with pytest.raises(LoginError, match="incorrect"):
        live.connect().login(OWNER, "not-the-password")


def test_commits_are_durable(live):
    assert live.login(OWNER).send("+probe/storage") == "wal 2 IMMEDIATE"


def test_roles_follow_the_account_and_quell(live):
    owner, sam = live.login(OWNER), live.join("Sam")
    assert sam.send("+probe/who") == "Sam PLAYER 2027-03-01"
    owner.send("perm/account Sam = Storyteller")
    assert "Sam STORYTELLER" in sam.send("+probe/who")
    owner.send("quell")
    assert "Owner PLAYER" in owner.send("+probe/who")
    owner.send("unquell")
    assert "Owner STAFF" in owner.send("+probe/who")


def test_text_shows_exactly_as_typed(live):
    tess = live.join("Tess")
    assert tess.send(f"+probe {MARKUP}") == MARKUP
    tess.send("option SCREENREADER=on")
    assert tess.send(f"+probe/frame {MARKUP}") == f"Probe\n{MARKUP}"
    assert b"\x1b" not in tess.raw


def test_screens_are_coloured_and_follow_the_clients_width(live):
    wes = live.join("Wes", width=50)
    assert wes.send("+probe/frame Hello").splitlines()[-1] == "=" * 50
    assert b"\x1b[1;32mHello\x1b[0m" in wes.raw


def test_a_byte_that_is_not_utf8_does_not_lose_the_line(live):
    bea = live.join("Bea")
    bea.write(b"+probe Ren\xe9e\x92s caf\xc3\xa9\r\n")
    assert bea.read() == "Renée’s café"


def test_an_error_is_logged_and_the_player_gets_an_apology(live):
    answer = live.join("Eve").send("+probe/crash")
    assert answer.startswith("Sorry")
    assert "secret" not in answer
    assert "ZeroDivisionError: a secret of the server's" in live.logs


def test_help_fits_the_reader(live):
    hal = live.join("Hal")
    for line in ("help +probe", "+help probe", "+probe/help"):
        assert "+probe/frame <text>" in hal.send(line)
        assert "storage" not in hal.send(line)
    assert "+probe a|b" in hal.send("help +probe")
    assert "Sends a notice." in hal.send("help +probe/tell")
    assert "Shows what it was given." in hal.send("+help")
    assert hal.send("+sheet") == hal.send("+influence/sheet")
    assert hal.send("+dossier") == hal.send("+influence/dossier")
    assert hal.send("+report 1") == hal.send("+influence/report 1")
    assert "perm/account Hal" in live.login(OWNER).send("perm Hal = Storyteller")
    assert "+probe/storage" in live.login(OWNER).send("help +probe")


def test_a_notice_follows_the_reply_or_waits_for_a_login(live):
    ned, nan = live.join("Ned"), live.join("Nan")
    assert ned.send("+probe/tell Ned=To myself").endswith("Sent.\n[Influence] To myself")
    ned.send("+probe/tell Nan=Now")
    assert nan.read() == "[Influence] Now"

    nan.write(b"quit\r\n")
    with pytest.raises(ConnectionError):
        nan.wait_for("this is never sent")
    ned.send("+probe/tell Nan=Later")
    assert "[Influence] Later" in live.login("Nan").arrival
    assert "Later" not in live.login("Nan").arrival


def test_three_hundred_pasted_lines_arrive_whole_and_unmangled(live):
    pam = live.join("Pam")
    pam.send("nick hello = say mangled")
    lines = ["hello", "idle", "", "  look", "quit", MARKUP, *(f"Line {n}" for n in range(294))]
    answer = pam.send("\n".join(["+probe/paste", *lines, "."]))
    assert answer.endswith("\n" + "\n".join(lines))
    assert "mangled" in pam.send("hello")


def test_a_paste_survives_a_reload_with_the_lines_sent_during_it(live):
    owner, rex = live.login(OWNER), live.join("Rex")
    rex.send("+probe/paste\nbefore")
    owner.write(b"@reload\r\n")
    rex.expect("restart initiated")
    rex.write(b"during\r\n")
    rex.wait_for("Server restarted")
    assert rex.send("after\n.") == "before\nduring\nafter"


def test_someone_who_left_in_a_paste_is_told_on_return(live):
    live.join("Lou").send("+probe/paste\nhalf")
    lou = live.login("Lou")
    assert "middle of a paste" in lou.arrival
    assert "cancelled" in lou.send("@cancel")
    assert lou.send("+probe free") == "free"


def test_the_web_page_loads_nothing_from_elsewhere(live):
    web = http.client.HTTPConnection("127.0.0.1", live.port + 1)
    web.request("GET", "/")
    page = web.getresponse().read().decode()
    web.close()
    assert str(live.port) in page
    assert "//" not in page


def test_the_data_is_private(live):
    for name in ("game.sqlite3", "secret-key", "logs", "logs/server.log"):
        assert not stat.S_IMODE((live.folder / name).stat().st_mode) & 0o077, name


def test_a_second_launcher_on_the_folder_is_refused(live):
    second = run_influence("serve", "--dir", live.folder, "--port", live.port)
    assert (second.returncode, second.stdout) == (2, "")
    assert "already running" in second.stderr


def test_nothing_else_went_wrong(live):
    assert live.logs.count("Traceback") == live.logs.count("ZeroDivisionError: a secret")
