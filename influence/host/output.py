"""Sends screens to sessions, such that nothing in their text is ever read as markup.

Evennia's escaping leaves links and a host's own codes live, so everything goes out raw, and
the only colour is the ANSI that we add around whole spans.
"""

import codecs
import html
from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING
from unicodedata import normalize

from influence import catalog
from influence.text.layout import DEFAULT_WIDTH, Line, layout
from influence.text.screens import Screen, Tone

if TYPE_CHECKING:
    from evennia.server.serversession import ServerSession

_ANSI: dict[Tone, str] = {
    "frame": "36",
    "title": "1;37",
    "label": "1;36",
    "good": "1;32",
    "bad": "1;31",
    "warn": "1;33",
    "hint": "33",
}
_TERMINALS = ("telnet", "ssh")
_NEAREST = "influence.nearest"
_PLAIN_MARKS = str.maketrans("\u2018\u2019\u201c\u201d\u2013\u2014\u2022", "''\"\"--*")
# Tells an MXP client to read no tag or entity in the rest of the line.
_MXP_LOCKED_LINE = "\x1b[2z"


def show(screen: Screen, sessions: Iterable["ServerSession"]) -> None:
    screen = catalog.naming().spell(screen)
    for session in sessions:
        session.msg(text=_render(screen, session), options={"raw": True, "screenreader": False})


def width_of(session: "ServerSession") -> int:
    """A client that does not know its width reports 0."""
    return int(session.protocol_flags.get("SCREENWIDTH", {}).get(0) or DEFAULT_WIDTH)


def reads_aloud(session: "ServerSession") -> bool:
    return bool(session.protocol_flags.get("SCREENREADER"))


def _render(screen: Screen, session: "ServerSession") -> str:
    lines = layout(screen, width_of(session), plain=reads_aloud(session))
    texts = map(_coloured if _takes_ansi(session) else _uncoloured, lines)
    lock = _MXP_LOCKED_LINE if session.protocol_flags.get("MXP") else ""
    text = "\n".join(lock + text for text in texts)
    if session.protocol_key.startswith(_TERMINALS):
        text = _encodable(text, session.protocol_flags.get("ENCODING", "utf-8"))
    # The Portal escapes raw text for a websocket, but hands it to the AJAX client as HTML.
    return html.escape(text) if "ajax" in session.protocol_key else text


def _encodable(text: str, encoding: str) -> str:
    """Evennia sends a whole screen as UTF-8 if the client's encoding lacks one character of it."""
    with suppress(LookupError, UnicodeError):  # Evennia accepts codecs that are not for text
        return text.encode(encoding, _NEAREST).decode(encoding)
    return text


def _nearest(error: UnicodeError) -> tuple[str, int]:
    """One ASCII character for each that is lacking, so that columns stay in line."""
    assert isinstance(error, UnicodeEncodeError)
    base = normalize("NFKD", error.object[error.start].translate(_PLAIN_MARKS))[0]
    return base if base.isascii() else "?", error.start + 1


codecs.register_error(_NEAREST, _nearest)


def _takes_ansi(session: "ServerSession") -> bool:
    flags = session.protocol_flags
    if not session.protocol_key.startswith(_TERMINALS):
        return False
    if flags.get("NOCOLOR") or reads_aloud(session):
        return False
    # Like Evennia, assume colour unless the client has said what it supports.
    return bool(not flags.get("TTYPE") or flags.get("ANSI") or flags.get("XTERM256"))


def _coloured(line: Line) -> str:
    return "".join(
        f"\x1b[{_ANSI[tone]}m{text}\x1b[0m" if tone in _ANSI and text.strip() else text
        for text, tone in line
    ).rstrip()


def _uncoloured(line: Line) -> str:
    return "".join(span.text for span in line).rstrip()
