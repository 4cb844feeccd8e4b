"""Matching names as people type them: any case, accent or separator, and unique prefixes."""

import difflib
import heapq
import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TypeVar

from influence.errors import Refusal
from influence.text.escapes import printable
from influence.text.words import listed

T = TypeVar("T")

_PLAIN_PUNCTUATION = {
    **dict.fromkeys("\u2018\u2019\u02bc`", "'"),
    **dict.fromkeys("\u201c\u201d", '"'),
    **dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-"),
    "\u00a0": " ",
}
_SEPARATORS = re.compile(r"[\s_-]+")
_WHOLE_WORDS = re.compile("[\u3200-\u33ff\ufdf0-\ufdff]+")  # each unfolds to as many as 18 letters
_MOST_LISTED = 12
_LONGEST_TYPO = 100
_LONGEST_NAME = 400  # past every limit on a name or title, with room for <character>/<category>/
_MOST_COMPARED = 20


def plain_punctuation(text: str) -> str:
    """Word-processor quotes and dashes as ASCII. Every character keeps its position."""
    if text.isascii():
        return text.replace("`", "'")
    for fancy, plain in _PLAIN_PUNCTUATION.items():  # `translate` is slow beyond ASCII
        text = text.replace(fancy, plain)
    return text


def fold(name: str) -> str:
    """The form in which two spellings of one name are equal."""
    if len(name) <= _LONGEST_NAME:
        return _fold_remembered(name)
    return _fold(_WHOLE_WORDS.sub("\ufffd", name))


def _fold(name: str) -> str:
    if not name.isascii():
        name = unicodedata.normalize("NFKD", plain_punctuation(name))
        if accents := [ord(c) for c in set(name) if unicodedata.combining(c)]:
            name = name.translate(dict.fromkeys(accents))
    name = name.casefold().replace("`", "'")
    return _SEPARATORS.sub(" ", name.replace("&", " and ")).strip(' "') or name.strip()


_fold_remembered = lru_cache(maxsize=32_768)(_fold)


def matches(typed: str, names: Iterable[str]) -> list[str]:
    """The names that `typed` could mean: itself, else those it begins, else those it is part of."""
    wanted = fold(typed) if len(typed) <= _LONGEST_NAME else ""
    if not wanted:
        return []
    folded = [(fold(name), name) for name in names]
    return (
        [name for key, name in folded if key == wanted]
        or [name for key, name in folded if key.startswith(wanted)]
        or [name for key, name in folded if f" {wanted}" in key]
        or [name for key, name in folded if "'" in key and key.replace("'", "").startswith(wanted)]
    )


def closest(typed: str, names: Iterable[str]) -> str | None:
    """A full comparison is slow, so only the names that share the most letters get one."""
    if len(typed) > _LONGEST_TYPO:
        return None
    wanted, by_key = fold(typed)[:_LONGEST_TYPO], {fold(name): name for name in names}
    letters = set(wanted)
    likely = heapq.nsmallest(
        _MOST_COMPARED,
        by_key,
        key=lambda key: len(letters ^ set(key)) + abs(len(key) - len(wanted)) / 2,
    )
    near = difflib.get_close_matches(wanted, likely, n=1, cutoff=0.7)
    return by_key[near[0]] if near else None


def did_you_mean(typed: str, names: Iterable[str]) -> str:
    """A sentence to append to a message, or nothing."""
    near = closest(typed, names)
    return f" Did you mean {near}?" if near else ""


def quoted(typed: str) -> str:
    """Users' words inside one of our sentences."""
    typed = " ".join(printable(typed).split())
    return f'"{typed if len(typed) <= _LONGEST_TYPO else typed[:_LONGEST_TYPO] + "..."}"'


def find(typed: str, options: Mapping[str, T]) -> T | None:
    """The option that `typed` names, or None. Several names may share one option."""
    found = matches(typed, options)
    if not found:
        return None
    first = options[found[0]]
    if any(options[name] != first for name in found[1:]):
        some = sorted(found)[:_MOST_LISTED]
        raise Refusal(
            f"{quoted(typed)} could be {listed(some, 'or')}. Type more of the name.",
            code="ambiguous",
        )
    return first


def pick(typed: str, options: Mapping[str, T], missing: str, fix: str = "") -> T:
    """Like `find`, but refuses with `missing`, the typed name, and the likeliest fix.

    Pass only options that the reader may know, since the refusal can name them.
    """
    found = find(typed, options)
    if found is not None:
        return found
    advice = did_you_mean(typed, options)
    if not advice and not fix and 0 < len(options) <= _MOST_LISTED:
        advice = f" Choose from {listed(options, 'or')}."
    raise Refusal(f"{missing} {quoted(typed)}.{advice} {fix}".strip(), code="not-found")


def pick_name(typed: str, names: Iterable[str], missing: str, fix: str = "") -> str:
    return pick(typed, {name: name for name in names}, missing, fix)
