"""What a player says outright: an action by its name, lethal force, or a standing guard.

These are rules and not learned, since they decide whether anyone is hurt without a question.
"""

import difflib
import re
from collections.abc import Collection
from typing import NamedTuple

from influence.rulesets.v20.reading.prose.features import Text
from influence.rulesets.v20.reading.prose.words import PEOPLE, PLACES, stem
from influence.rulesets.v20.rules.actions import NAMES, TABLE, Action

# These may come before the name: "Please have Owl scout...", "I'd like AGENT to attack...".
_PREAMBLE = frozenset(
    {"AGENT", "ME", "i", "id", "im", "we", "he", "she", "they", "him", "her", "them", "like"}
    | {"want", "wants", "have", "has", "get", "send", "sends", "use", "using", "please", "pls"}
    | {"to", "will", "shall", "should", "would", "is", "are", "going", "gonna", "just", "action"}
    | {"order", "orders", "run", "runs", "do", "does", ",", ":", "."}
)
_LEADS = frozenset({":", ",", "on", "about", "of", "for", "at", "against", "out", "target"})
_LIKENESS, _ONE_SLIP = 0.8, 0.85
_LONG_WORD = 7  # letters
_SECOND_THOUGHTS = re.compile(
    r"\b(?:instead|scratch that|never ?mind|nvm|change of plans?|changed? my mind|second thoughts?"
    r"|actually|no,? wait|wait,? no|called off|jk|kidding|for now)\b|[.?!] +(?:no|nah|nope)[,.!]",
    re.IGNORECASE,
)
_CONDITION = re.compile(
    r"\b(?:if|unless|in case|or|only|when(?:ever)?|should|until|once|provided|(?:as|so) long as"
    r"|maybe|might|later|next (?:month|cycle|time|window)|last resort|wait|hold off|cancel\w*"
    r"|not yet|but)\b|\?",
    re.IGNORECASE,
)
_LETHAL = re.compile(
    r"(?<!non-)(?<!non )(?<!than )(?<!is )(?<!are )"
    r"\blethal(?:ly\b| (?:force|damage|wounds|attack)|\s*$)",
    re.IGNORECASE,
)
_FOR_GOOD = (
    r"permanent|from now on|indefinitely|(?:every|each) (?:cycle|month|window)"
    r"|until (?:further notice|i say otherwise)"
)
_STANDING = re.compile(
    r"\bstanding order|\ba standing guard|\b(?:make|mark|keep) (?:this|it) (?:as )?standing"
    rf"|^\W*standing\W*$|{_FOR_GOOD}",
    re.IGNORECASE,
)
_HEDGED = re.compile(
    r"n['\u2019]t|\b(?:no|not|nothing|never|dont|without|avoid|used|if|unless|only|last|forbid\w*|off)\b",
    re.IGNORECASE,
)
_CLAUSE_END = re.compile(r"[.,;:!()\n]")


class Named(NamedTuple):
    action: Action
    object: int  # the position of the first word after the name and any "on" or colon
    formal: bool  # it cannot be an everyday verb: "Gather Information", "Scout: ..."


def action(text: Text, typed: str, ordinary: Collection[str]) -> Named | None:
    """The action whose name opens the text, unless that is a turn of phrase or is taken back."""
    start = 0
    while start < len(text.words) and (
        text.words[start].key in _PREAMBLE or text.words[start].key.isdigit()
    ):
        start += 1
    for length in (3, 2, 1):
        keys = [word.key for word in text.words[start : start + length]]
        if len(keys) == length and (name := _action_name(keys, ordinary)):
            named = _with_object(text, name, start + length)
            return None if _SECOND_THOUGHTS.search(typed) else named
    return None


def _action_name(keys: list[str], ordinary: Collection[str]) -> str | None:
    typed = " ".join(keys)
    if not typed.islower() or not all(key.isalpha() for key in keys):
        return None
    if keys[0].endswith("ed"):  # "Attacked Gina last week" tells a story
        return None
    if typed in NAMES:
        return typed
    alike = [name for name in NAMES if name[0] == typed[0] and name.count(" ") == len(keys) - 1]
    stems = [stem(key) for key in keys]
    if same := [name for name in alike if [stem(part) for part in name.split()] == stems]:
        return same[0]
    # The examples hold slips too, so a long word may be one even though it is among them.
    is_ordinary = all(each in ordinary for each in stems)
    if is_ordinary and len(typed) < _LONG_WORD:
        return None
    likeness = _ONE_SLIP if is_ordinary else _LIKENESS
    return next(iter(difflib.get_close_matches(typed, alike, 1, likeness)), None)


def _with_object(text: Text, name: str, stop: int) -> Named | None:
    spec, position = TABLE[NAMES[name]], stop
    while text.at(position) in _LEADS:
        position += 1
    is_noun = name.startswith(("counter", "surveillance"))
    formal = " " in name or is_noun or text.at(stop) in (":", ",", ".")
    fitting = PLACES if spec.needs_place else PEOPLE if spec.is_hostile else PEOPLE | PLACES
    is_aimed = text.at(position) in fitting or "Capital" in text.groups_at(position)
    is_own = (
        bool(spec.duty)
        and not spec.needs_place
        and text.at(position) in ("me", "myself", "self", "ME")
    )
    return Named(NAMES[name], position, formal) if formal or is_aimed or is_own else None


def is_hedged(typed: str) -> bool:
    """Whether a strike might depend on something, or be meant for another time."""
    return bool(_CONDITION.search(typed) or _SECOND_THOUGHTS.search(typed))


def lethal(typed: str) -> bool:
    return _is_asked_for("lethal", _LETHAL, typed)


def standing(typed: str) -> bool:
    return _is_asked_for(f"standing|{_FOR_GOOD}", _STANDING, typed)


def _is_asked_for(word: str, wording: re.Pattern[str], typed: str) -> bool:
    """Every clause that has the word must be plainly in favour."""
    clauses = [each for each in _CLAUSE_END.split(typed) if re.search(word, each.lower())]
    return bool(clauses) and all(wording.search(c) and not _HEDGED.search(c) for c in clauses)
