"""Prose as a row of words, in which each known name is one word: its mask."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from influence.rulesets.v20.rules.world import Target
from influence.text import names

PEOPLE = frozenset({"PERSON", "ORG", "THEIRASSET", "MYASSET"})
PLACES = frozenset({"PLACE", "HOME"})
SENTENCE_ENDS = frozenset(".!?;")
# The groups of words.txt that say what an asset does.
DEEDS = frozenset(
    {"ask", "gossip", "listen", "errand", "spread", "list", "ruin", "drain", "follow", "watch"}
    | {"scout", "pry", "hide", "hold", "protect", "violence", "death"}
)

_WORD = re.compile(r"[^\W_]+(?:'(?!s\b)[^\W_]+)?|'s\b|(?<=s)'(?= )|[.!?]+|[,;:(/\n]|\)| -+ ", re.I)
_SAME_AS = {"'": "'s", "\n": ".", "(": ",", ")": ",", "-": ","}
_SHORTENED = frozenset({"mr", "mrs", "ms", "dr", "st", "sgt", "lt", "det", "capt", "prof", "rev"})
_ENDING = re.compile(r"(?<=...)(?:ing|ed|(?<!s)s)$")
_GRAMMAR = frozenset(
    {"determiner", "joiner", "preposition", "pronoun", "them", "indefinite", "question"}
    | {"auxiliary", "denial"}
)


class Name(NamedTuple):
    """A known name in the text. It has several `targets` if it could mean any of them."""

    start: int
    end: int
    mask: str
    targets: tuple[Target, ...]
    guessed: bool = False  # it was misspelt or cut short


@dataclass(slots=True)
class Word:
    key: str  # the word in lower case, or a name's mask
    start: int
    end: int
    capital: bool = False
    opens: bool = False  # it starts a sentence, so its capital means nothing
    name: Name | None = None

    @property
    def is_mark(self) -> bool:
        return not self.key[0].isalnum()

    @property
    def is_content(self) -> bool:
        """Whether it could be part of a name that the game does not know."""
        return not (self.is_mark or self.name or is_grammar(self.key))


def split(text: str) -> list[Word]:
    words: list[Word] = []
    shouted = text.isupper()
    for match in _WORD.finditer(names.plain_punctuation(text)):
        typed, before = match[0], words[-1].key if words else "."
        if typed[0].isalnum():
            key = names.fold(typed).replace("'", "") or typed
        elif typed == "." and before in _SHORTENED:
            continue
        else:
            mark = (typed.strip(" ") or typed)[0]
            key = "'s" if mark == "'" else _SAME_AS.get(mark, mark)
        capital = typed[0].isupper() and not shouted
        words.append(Word(key, match.start(), match.end(), capital, before in SENTENCE_ENDS))
    return words


def masked(words: Sequence[Word], found: Sequence[Name]) -> list[Word]:
    """The words, with one in place of those of each name."""
    starts = {name.start: name for name in found}
    result: list[Word] = []
    for word in words:
        if name := starts.get(word.start):
            result.append(Word(name.mask, name.start, name.end, opens=word.opens, name=name))
            if name.end < word.end:  # "Coles" is "Cole's"
                result.append(Word("'s", name.end, word.end))
        elif not result or word.start >= result[-1].end:
            result.append(word)
    return result


@lru_cache(maxsize=8192)
def stem(key: str) -> str:
    root = _ENDING.sub("", key)
    if len(root) > 3 and (root[-1] == "e" or root[-1] == root[-2]):
        return root[:-1]
    return root


@lru_cache(maxsize=8192)
def groups(key: str) -> tuple[str, ...]:
    """The groups of words.txt that a word is in."""
    whole, stems = _listed()
    return whole.get(key) or stems.get(stem(key), ())


@lru_cache(maxsize=8192)
def is_grammar(key: str) -> bool:
    return not _GRAMMAR.isdisjoint(groups(key))


def _entries() -> Iterator[tuple[str, str]]:
    for line in files(__package__).joinpath("words.txt").read_text("utf-8").splitlines():
        if not line.startswith("#"):
            group, _, members = line.partition(":")
            yield from ((group, word) for word in members.split())


@cache
def _listed() -> tuple[dict[str, tuple[str, ...]], dict[str, tuple[str, ...]]]:
    whole: dict[str, tuple[str, ...]] = defaultdict(tuple)
    stems: dict[str, tuple[str, ...]] = defaultdict(tuple)
    for group, word in _entries():
        whole[word] += (group,)
        if group not in _GRAMMAR and group not in ("title", "past"):
            stems[stem(word)] += (group,)
    return whole, stems
