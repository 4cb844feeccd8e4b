"""MUSH escapes: %r is a line break, %t a tab, %% a percent sign. Nothing else is special."""

import re

_ESCAPE = re.compile(r"%([rt%])", re.IGNORECASE)
_MEANINGS = {"r": "\n", "t": "\t", "%": "%"}
_NEEDS_ESCAPE = re.compile(r"%(?=[rt%\n\t]|\Z)", re.IGNORECASE)
_LINE_BREAK = re.compile("\r\n?|[\x85\u2028\u2029]")
_SEQUENCE = r"\x1b\[[0-9;]{0,40}[A-Za-z]"
# Control codes, lone surrogates, and the marks that reorder or hide text on a screen.
_CODE = "[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]"
_UNPRINTABLE = re.compile(f"{_SEQUENCE}|{_CODE}")


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("", _LINE_BREAK.sub("\n", text))


def expand(typed: str) -> str:
    """Turns the escapes in a typed line, such as %r, into what they stand for."""
    return _ESCAPE.sub(lambda match: _MEANINGS[match[1].lower()], printable(typed))


def as_typed(text: str) -> str:
    """One line that `expand` turns back into `text`."""
    return _NEEDS_ESCAPE.sub("%%", text).replace("\n", "%r").replace("\t", "%t")
