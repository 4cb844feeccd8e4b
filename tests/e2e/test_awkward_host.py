"""The plugin in a game that has turned on every feature that could get in its way."""

import pytest

from tests.host import probe

SETTINGS = """
from evennia.contrib.base_systems.color_markups import color_markups as markups

COLOR_ANSI_EXTRA_MAP = markups.MUX_COLOR_ANSI_EXTRA_MAP + markups.CURLY_COLOR_ANSI_EXTRA_MAP
FUNCPARSER_PARSE_OUTGOING_MESSAGES_ENABLED = True
MXP_ENABLED = True
MXP_OUTGOING_ONLY = False
MAX_COMMAND_RATE = 80
TELNET_PROTOCOL_CLASS = "evennia.server.portal.telnet.TelnetProtocol"
BASE_CHARACTER_TYPECLASS = "evennia.objects.objects.DefaultCharacter"
CMDSET_ACCOUNT = "tests.e2e.host_commands.AccountCmdSet"
"""


@pytest.fixture(scope="module")
def live(module_games):
    return module_games.start("serve", settings=SETTINGS + probe.SETTINGS)


def test_the_hosts_command_wins_and_the_log_says_so(live):
    assert live.join("Ann").send("+note") == "The host's own notes."
    assert "has its own +note, so ours stands aside" in live.logs


def test_none_of_the_hosts_markup_acts_on_our_text(live):
    bob = live.join("Bob")
    typed = "100%%right %cr %b {r {{ $pad(x, 20) |lclook|ltme|le |rred"
    assert bob.send(f"+probe {typed}") == typed.replace("%%", "%")
    assert "$pad" not in bob.send("say $pad(x, 20)")


def test_an_mxp_client_is_told_to_read_no_tags(live):
    cat = live.join("Cat")

    cat.send("option MXP=on")
    cat.send("+probe <send>quit</send>%r<b>")
    assert cat.raw.endswith(b"\x1b[2z<send>quit</send>\r\n\x1b[2z<b>\r\n")


def test_a_paste_that_loses_lines_is_not_used(live):
    dan = live.join("Dan")
    dan.send("+probe/paste")
    dan.write(b"".join(b"Line %d\r\n" % number for number in range(200)) + b".\r\n")
    dan.expect("This paste cannot be used")

    # A new connection has a fresh allowance of lines.
    answer = live.login("Dan").send(".")
    assert answer.startswith("Nothing was saved.")
    assert "Line" not in answer.replace("Lines came", "")


def test_a_paste_within_the_limit_works(live):
    lines = [f"Line {number}" for number in range(40)]
    answer = live.join("Eli").send("\n".join(["+probe/paste", *lines, "."]))
    assert answer.endswith("\n".join(lines))
