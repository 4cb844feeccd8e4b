"""The words of an asset's name, and the ways in which players shorten and misspell them."""

import re
from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import pairwise

from influence.rulesets.v20.reading.forms.patterns import WORD
from influence.rulesets.v20.reading.prose import weights
from influence.rulesets.v20.reading.prose.words import groups, is_grammar, stem
from influence.text.names import fold

_TITLES = {
    short: long
    for long, shorts in {
        "doctor": "dr doc",
        "captain": "cap capt cpt",
        "detective": "det",
        "sergeant": "sgt sarge",
        "lieutenant": "lt",
        "professor": "prof",
        "father": "fr padre",
        "reverend": "rev",
        "officer": "ofc",
    }.items()
    for short in shorts.split()
}
SMALL_WORDS = frozenset(WORD.findall("the a an of and s old big little wee mr mrs ms miss my"))
# What follows a name that heads a line or is the subject of a sentence.
AS_A_NAME = re.compile(r"\s*(?:$|[-:(\[|=,/\t])| (?:will|should|is|can|to|goes|I|[a-z]+s)\b")
_BEFORE_A_NOUN = re.compile(r"\b(?:an?|his|their|any|some|every) $")
_LIKENESS = 0.75


@lru_cache(maxsize=4096)
def plain(word: str) -> str:
    word = fold(word)
    return _TITLES.get(word, word)


def name_words(text: str) -> list[str]:
    return [plain(word) for word in WORD.findall(text)]


def is_ordinary(word: str) -> bool:
    return stem(word) in weights.in_force().ordinary


def is_a_plain_word(text: str, start: int, end: int, *, leads: bool) -> bool:
    """Whether it is used as no name is: "he will go", "a patch", or "the dock" for Dock Boys."""
    typed = text[start:end]
    if not typed.islower():
        return False
    is_a_verb = is_grammar(typed) and not AS_A_NAME.match(text, end)
    before = text[max(0, start - 9) : start]
    is_a_place = leads and before.lower().endswith("the ") and "site" in groups(typed)
    is_a_time = leads and "time" in groups(typed)  # "that night", for Night Watch
    return is_a_verb or is_a_place or is_a_time or bool(_BEFORE_A_NOUN.search(before))


def run_together(names: Mapping[str, Sequence[str]]) -> dict[str, str]:
    """Each name as one word, such as "tboy", unless that is an everyday word or in another."""
    taken = {word for words in names.values() for word in words}
    joined = ((one + two, name) for name, words in names.items() for one, two in pairwise(words))
    return {
        word: name
        for word, name in joined
        if not (word in taken or is_ordinary(word) or word.startswith("the"))
    }


def matched(typed: Sequence[str], own: Sequence[str]) -> list[bool]:
    """For each leading word that belongs to the name, whether it is spelt right."""
    run, left = list[bool](), list(own)
    for word in typed:
        same = word if word in left else next((w for w in left if _is_a_slip(word, w)), None)
        if run and left and word == left[0][0] and own[0] in ("mr", "mrs", "ms", "miss", "doctor"):
            same = word = left[0]  # "Mrs F"
        if same is None:
            break
        run.append(same == word or (word == f"{same}s" and not is_ordinary(word)))
        left = left[left.index(same) + 1 :]
    return run


def _sound(word: str) -> str:
    return re.sub(r"(.)\1", r"\1", re.sub(r"(?:ie|ey|ee|eigh|i)$", "y", word))


@lru_cache(maxsize=4096)
def _is_a_slip(typed: str, word: str) -> bool:
    if typed[:1] != word[:1] or len(typed) < 3 or word in SMALL_WORDS or typed in SMALL_WORDS:
        return False
    if len(typed) > 3 and word.startswith(typed.removesuffix("s")):
        return True  # "paps" are Paparazzi
    if word.startswith(typed) or sorted(typed) == sorted(word) or _sound(typed) == _sound(word):
        return True
    return abs(len(typed) - len(word)) <= 2 and (
        SequenceMatcher(None, typed, word).ratio() >= _LIKENESS
    )
