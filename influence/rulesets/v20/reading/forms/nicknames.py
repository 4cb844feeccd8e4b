"""Finds the assets that a player describes and does not name: "my bartender", "the birds".

A description is matched with each asset's kind, its areas and the words of its note.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from influence.rulesets.v20.reading.prose import words
from influence.rulesets.v20.reading.prose.descriptions import KIND_NOUNS
from influence.rulesets.v20.rules import spelling
from influence.rulesets.v20.rules.world import Asset
from influence.text.names import fold


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


_ANIMALS = _set("animal beast pet critter creature bird crow raven pigeon rat cat dog hound bat")
# These say only that someone is meant, so another word must say who.
_ANYONE = _set(
    "guy man woman lady girl boy kid child friend fellow fella gal buddy pal people folk"
)
_KIN = _set(
    "brother sister mother father mom dad daughter son wife husband cousin uncle aunt family sire"
)
_A_TRADE = re.compile(r"(?!(?:an)?other)[a-z]{3,}(?:er|or|ist|m[ae]n|keep|ian|ant|ite)")
_PHRASE = re.compile(
    r"(?:\b(?:(?P<mine>my|our)|the|that|those|his|her|all) "
    r"|(?:^|(?<=[.!?;/,] ))(?=[a-z]+ ?[\w:>-]))"
    r"(?=(?P<words>[a-z][\w-]*(?: [a-z0-9][\w-]*){0,3}))",
    re.IGNORECASE,
)
_OBJECT = re.compile(r" (?:him|her|his|them|their)\b", re.IGNORECASE)
_WHERE = re.compile(r" (?:at|from|in|on|with|who) (?:the )?(\w+(?: \w+)?)", re.IGNORECASE)
# What comes before one who acts or is given dice, as against one who is spoken of.
_AS_AN_ACTOR = re.compile(
    r"(?:^|[^\w\s']|\b(?:and|while|then|also|so|but|meanwhile|month|cycle|time|as for|[0-5]|let|put"
    r"|hav(?:e|ing)|sen[dt]\w*|want|like|need|tell|told|us(?:e|ing)|ask\w*|give"
    r"|(?:dice|die|inf\w*|[0-5]|one|two|three|both|rest|goes|go) (?:on|to|for|with|behind)))\s*$",
    re.IGNORECASE,
)
_LONGEST_NOTE, _LONGEST_NOUN = 600, 60


class Description(NamedTuple):
    start: int
    end: int
    fits: list[Asset]  # those that it fits best, which may be none
    is_plain: bool  # it can hardly mean someone outside the player's assets


class Nicknames:
    def __init__(self, assets: Sequence[Asset], notes: Mapping[str, str]) -> None:
        self._assets = [(asset, _note_words(asset, notes.get(asset.id, ""))) for asset in assets]
        self._nouns = {_root(_noun(notes.get(asset.id, ""))) for asset in assets} - {""}
        self._scored: dict[str, list[int]] = {}

    def find(self, text: str) -> Iterator[Description]:
        """Yields each phrase that describes someone of the player's, even if it fits no asset."""
        taken = 0
        for phrase in _PHRASE.finditer(text):
            if phrase.start() >= taken and (found := self._read(text, phrase)):
                taken = found.end
                yield found

    def _read(self, text: str, phrase: re.Match[str]) -> Description | None:
        keys, end, position = [], 0, phrase.start("words")
        head = 0
        for word in phrase["words"].split(" "):
            if words.is_grammar(key := fold(word)):
                break
            keys.append(_singular(key))
            position += len(word) + 1
            if self._is_someone(keys[-1]) and (phrase[0] or len(keys) < 3):
                head, end = len(keys), position - 1
                if key.endswith("s") and not key.endswith("ss"):
                    break  # after a plural comes its verb, as in "the boys guard"
            elif head:
                break
        mine = bool(phrase["mine"])
        if not head:
            return None
        keys = keys[:head]
        head_word = keys[0] if keys[-1] in _ANYONE else keys[-1]
        is_known = keys[0] in _ANIMALS or any(map(min, *map(self._scores, (keys[0], head_word))))
        if not phrase[0] and (keys[0] in _ANYONE or not is_known or _OBJECT.match(text, end)):
            return None  # with no article, its first word is more likely a verb
        if not phrase[0] and text.startswith(",", end) and text[: phrase.start()].endswith(", "):
            return None  # an item of a list
        if keys[-1] in _ANYONE and (where := _WHERE.match(text, end)):
            keys += map(_singular, fold(where[1]).split())
        scores = [sum(each) for each in zip(*map(self._scores, keys), strict=True)]
        best = max(scores, default=0)
        fits = [a for (a, _), score in zip(self._assets, scores, strict=True) if score == best > 0]
        is_plain = mine or (best > 1 and bool(_AS_AN_ACTOR.search(text[: phrase.start()][-40:])))
        is_own = fits or keys[head - 1] in _ANIMALS or (mine and keys[head - 1] not in _KIN)
        return Description(phrase.start(), end, fits, is_plain) if is_own else None

    def _is_someone(self, key: str) -> bool:
        if key in _ANYONE or key in _ANIMALS or _kind(key) or "person" in words.groups(key):
            return True
        is_its_species = any(asset.animal and f"{key}s" in note for asset, note in self._assets)
        if _root(key) in self._nouns and not words.groups(key):
            return True
        return is_its_species or (bool(_A_TRADE.fullmatch(key)) and any(self._scores(key)))

    def _scores(self, key: str) -> list[int]:
        if key not in self._scored:
            self._scored[key] = [_score(key, asset, note) for asset, note in self._assets]
        return self._scored[key]


def _score(key: str, asset: Asset, note: frozenset[str]) -> int:
    """An area counts least, since the mayor is in Government without being the player's ally."""
    of_its_kind = _kind(key) == asset.kind or (asset.animal and key in _ANIMALS)
    in_its_note = key not in _ANYONE and any(_is_akin(key, word) for word in note)
    areas = " ".join(f"{fold(a)} {spelling.EVERYDAY_AREAS.get(a, '')}" for a in asset.areas)
    return 3 * of_its_kind + 2 * in_its_note + (key in areas.split())


def _is_akin(key: str, word: str) -> bool:
    """Whether they share a root, as "baker" and "bakery" do, or "bartender" and "tends"."""
    word = _singular(word)
    if _root(key) == _root(word):
        return True
    short, long = sorted((key, word), key=len)
    if len(short) < 4:
        return short == long or (short == word and long.removeprefix(short) in ("man", "keep"))
    return short in long


@lru_cache(maxsize=4096)
def _root(key: str) -> str:
    """What "boxer" and "boxing" share, or "racoon" and "raccoon"."""
    return re.sub(r"(.)\1", r"\1", re.sub(r"(?<=...)(?:er|ing)$", "", key))


def _noun(note: str) -> str:
    """What a note first calls its asset: "fox", in "A mangy fox that lives by the river"."""
    opening = words.split(re.sub(r"(?i)^(?:an?|the|my|his|her) ", "", note[:_LONGEST_NOUN]))
    phrase = list(takewhile(lambda word: word.is_content, opening))
    return _singular(phrase[-1].key) if phrase else ""


def _kind(key: str) -> str | None:
    return spelling.KIND_WORDS.get(key) or KIND_NOUNS.get(key)


def _singular(key: str) -> str:
    is_plural = key.endswith("s") and not key.endswith("ss") and len(key) > 3
    return key[:-1] if is_plural and not (_kind(key) and not _kind(key[:-1])) else key


def _note_words(asset: Asset, note: str) -> frozenset[str]:
    """What a note says its asset is. A name, or "his daughter", is someone else."""
    prose = re.sub(r"(?m)^[\w ]{1,25}:", " ", note[:_LONGEST_NOTE])
    prose = re.sub(r"(?:\b(?:his|her|their)|'s) \w+|(?<=[a-z] )[A-Z]\w+", " ", prose)
    keys = [fold(word) for word in re.findall(r"[^\W\d_]{3,}", prose)]
    keys += (key for key in fold(asset.name).split() if key.endswith("ing"))  # "Boxing Club"
    return frozenset(key for key in keys if not words.is_grammar(key))
