"""Our output through Evennia's own protocol classes, up to the wire."""

import html
import json
import re
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from influence.host import output
from influence.text.screens import Screen, Text, Verbatim

PIECES = ["|", "r", "n", "/", "|lc", "|lt", "|le", "{", "$pad(x)", "%r", "--", "+", "<b>", "&lt;"]
markup = st.lists(st.sampled_from(PIECES), min_size=1).map("".join)


def session_on(protocol_key, send_text, **flags):
    def msg(text, options):
        send_text(text, options=options)

    return SimpleNamespace(protocol_key=protocol_key, protocol_flags=flags, msg=msg)


def over_telnet(screen, **flags):
    from evennia.server.portal.telnet import TelnetProtocol

    protocol, wire = TelnetProtocol(), []
    protocol.protocol_flags, protocol.sendLine = flags, wire.append
    output.show(screen, [session_on("telnet", protocol.send_text, **flags)])
    return wire[0]


def over_websocket(screen, **flags):
    from evennia.server.portal.webclient import WebSocketClient

    protocol, wire = WebSocketClient(), []
    protocol.protocol_flags, protocol.sendLine = flags, wire.append
    output.show(screen, [session_on("websocket", protocol.send_text, **flags)])
    return json.loads(wire[0])[1][0]


def over_ajax(screen, **flags):
    from evennia.server.portal.webclient_ajax import AjaxWebClientSession

    protocol, wire = AjaxWebClientSession(), []
    protocol.protocol_flags, protocol.csessid = flags, "1"
    protocol.client = SimpleNamespace(lineSend=lambda _, message: wire.append(message))
    output.show(screen, [session_on("ajax/comet", protocol.send_text, **flags)])
    return wire[0][1][0]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])
@given(text=markup, screenreader=st.booleans())
def test_text_reaches_every_client_as_it_was(db, text, screenreader):
    screen = Screen([Verbatim(text)])
    assert over_telnet(screen, SCREENREADER=screenreader) == text
    assert over_websocket(screen, SCREENREADER=screenreader) == html.escape(text)
    assert over_ajax(screen, SCREENREADER=screenreader) == html.escape(text)


@pytest.mark.parametrize(
    ("flags", "coloured"),
    [
        ({}, True),
        ({"TTYPE": True, "ANSI": True}, True),
        ({"TTYPE": True, "ANSI": False}, False),
        ({"NOCOLOR": True}, False),
        ({"SCREENREADER": True}, False),
    ],
)
def test_colour_goes_only_to_those_who_want_it(db, flags, coloured):
    sent = over_telnet(Screen([Text("Done.", "good")]), **flags)
    assert sent == ("\x1b[1;32mDone.\x1b[0m" if coloured else "Done.")


def test_the_only_escape_codes_are_ours(db):
    sent = over_telnet(Screen([Text("a\x1b[1z<send>\x07", "bad")], "T\x1b[2J"))
    assert "\x1b" not in re.sub(r"\x1b\[[\d;]+m", "", sent)


@pytest.mark.parametrize(("reported", "used"), [(0, 78), (40, 40), (120, 120)])
def test_the_frame_follows_the_clients_width(db, reported, used):
    sent = over_telnet(Screen([], "Title"), NOCOLOR=True, SCREENWIDTH={0: reported})
    assert [len(line) for line in sent.split("\n")] == [used, used]
