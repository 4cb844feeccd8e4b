"""A screen as softcode that evaluates to it, in parts that each fit one command."""

import unicodedata
from collections.abc import Iterator

from influence.bot.wire import escape
from influence.text.layout import Line, layout
from influence.text.screens import Screen, Span, Tone

# PennMUSH silently cuts a command at 4,095 bytes, and the rest is for an address and a title.
PART_BYTES = 3_700

_COLOURS: dict[Tone, str] = {
    "frame": "c",
    "title": "hw",
    "label": "hc",
    "good": "hg",
    "bad": "hr",
    "warn": "hy",
    "hint": "y",
}
_PUNCTUATION = str.maketrans("\u2018\u2019\u201c\u201d\u2013\u2014\u2212", "''\"\"---")


def parts(screen: Screen, *, coloured: bool = True) -> list[str]:
    done: list[list[str]] = []
    room = 0
    for line in layout(screen):
        for piece in _fitting(_trimmed(line), coloured):
            piece = piece or "%b"  # a part must not begin or end with an empty line
            needed = _size(piece) + len("%r")
            if needed > room:
                done.append([])
                room = PART_BYTES
            done[-1].append(piece)
            room -= needed
    return ["%r".join(lines) for lines in done]


def as_latin_1(command: str) -> bytes:
    """For PennMUSH, which stores nothing wider."""
    return b"".join(map(_nearest_latin_1, command.translate(_PUNCTUATION)))


def _nearest_latin_1(character: str) -> bytes:
    """Only a plain letter may stand in, since a wide bracket would become a live one."""
    if ord(character) < 0xFF:  # 0xFF is telnet's own
        return character.encode("latin-1")
    base = unicodedata.normalize("NFD", character)[0]
    return base.encode() if base.isascii() and base.isalpha() else b"?"


def _trimmed(line: Line) -> Line:
    while line and not line[-1].text.strip():
        line = line[:-1]
    return [*line[:-1], Span(line[-1].text.rstrip(), line[-1].tone)] if line else []


def _fitting(line: Line, coloured: bool) -> Iterator[str]:
    """Only a Verbatim line can be too long for a part."""
    whole = "".join(_span(span, coloured) for span in line)
    if _size(whole) <= PART_BYTES - len("%r"):
        yield whole
        return
    text = "".join(span.text for span in line)
    middle = text.rfind(" ", len(text) // 4, len(text) // 2) + 1 or len(text) // 2
    for half in (text[:middle], text[middle:]):
        yield from _fitting([Span(half)], coloured)


def _span(span: Span, coloured: bool) -> str:
    if coloured and span.tone in _COLOURS and span.text.strip():
        return f"[ansi({_COLOURS[span.tone]},{escape(span.text)})]"
    return escape(span.text)


def _size(text: str) -> int:
    return len(text.encode())
