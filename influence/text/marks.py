"""Typed spans inside a sentence: a command, a name or a die. Each renderer shows them its own way.

A span is its plain text between two control codes, so a sentence is still a `str`, and can be
formatted, joined and stored. No user can write one, because `printable` takes control codes out
of all that comes in. It also turns a marked sentence into a plain one.
"""

import re
from collections.abc import Callable, Iterator
from enum import StrEnum

from influence.text.escapes import printable


class Mark(StrEnum):
    NONE = ""
    COMMAND = "\x01"
    NAME = "\x02"
    HIT = "\x14"
    MISS = "\x15"
    ONE = "\x16"  # a die that cancels a hit


_END, _ADVICE, _END_OF_ADVICE = "\x03", "\x10", "\x17"
_CODES = "".join(Mark)
_SPAN = re.compile(f"([{_CODES}])([^{_CODES}{_END}]*){_END}")
_ADVISED = re.compile(f"{_ADVICE}([^{_ADVICE}]*?){_END_OF_ADVICE}")


def mention(line: str) -> str:
    """A command to type, with any arguments. A game may have renamed it, and the web links it."""
    return marked(Mark.COMMAND, line)


def named(name: str) -> str:
    """A name that a user chose."""
    return marked(Mark.NAME, name)


def marked(mark: Mark, text: str) -> str:
    return f"{mark}{printable(text)}{_END}"


def advice(text: str) -> str:
    """Words that only lead to a command. A reader who cannot use that command is spared them."""
    if Mark.COMMAND not in text or _ADVICE in text:
        return text
    return f"{_ADVICE}{text}{_END_OF_ADVICE}"


def for_typists(text: str) -> str:
    """Words that only explain how to type something. The web, which has a form, leaves them out."""
    return f"{_ADVICE}{text}{_END_OF_ADVICE}"


def spans(text: str, is_usable: Callable[[str], object]) -> Iterator[tuple[Mark, str]]:
    """The parts of `text`, less any advice that mentions a line which is not usable.

    For words that are for typists, `is_usable` is asked about the empty line.
    """

    def if_usable(found: re.Match[str]) -> str:
        lines = [line for mark, line in _SPAN.findall(found[1]) if mark == Mark.COMMAND]
        return found[1] if all(map(is_usable, lines or [""])) else ""

    kept = _ADVISED.sub(if_usable, text).strip() if _ADVICE in text else text
    parts = ["", *_SPAN.split(kept)]  # three at a time: a mark, its span, and the text after it
    yield Mark.NONE, printable(parts[1])
    for mark, span, after in zip(parts[2::3], parts[3::3], parts[4::3], strict=True):
        yield from ((Mark(mark), span), (Mark.NONE, printable(after)))
