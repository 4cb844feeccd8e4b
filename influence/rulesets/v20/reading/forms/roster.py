"""Finds a player's own assets in a form, by whole, shortened or misspelt names, or as described."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

from influence.rulesets.v20.reading.forms.nicknames import Description, Nicknames
from influence.rulesets.v20.reading.prose import naming, weights
from influence.rulesets.v20.reading.prose.words import is_grammar, stem
from influence.rulesets.v20.reading.prose.writers import Writer
from influence.rulesets.v20.rules import spelling
from influence.rulesets.v20.rules.directory import Directory
from influence.rulesets.v20.rules.world import Asset, Target, World
from influence.text.names import fold

WORD = re.compile(r"[^\W_]+")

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
_SMALL_WORDS = frozenset(WORD.findall("the a an of and s old big little wee mr mrs ms miss my"))
_DESCRIBING = frozenset(
    WORD.findall(
        "a an the my our and of in is level lvl lv l dot dots pt point points rating rank n na "
        "none no type area areas influence expertise aoi aoe spec specialty minor resourceful "
        "very extremely skilled hired one two three four five"
    )
)
_NUMBER = re.compile(r"(?:l|lv|lvl)?[0-9]+(?:st|nd|rd|th|d|d10|s)?")
# What follows a name that heads a line or is the subject of a sentence.
_AS_A_NAME = re.compile(r"\s*(?:$|[-:(\[|=,/\t])| (?:will|should|is|can|to|goes|[a-z]+s)\b")
_BEFORE_A_NOUN = re.compile(r"\b(?:an?|his|their|any|some|every) $")
_NO_POOL = re.compile(r"[0-9]{3,}|[0-9]{2}(?:st|nd|rd|th)|[2-9][0-9]")
_LIKENESS = 0.75
_LONGEST_ANSWER = 200  # characters of a Resource Name in which the name is looked for


class Named(NamedTuple):
    name: str
    start: int
    end: int
    # A hint is a description that may be of someone else, such as "the reporter".
    by: Literal["name", "slip", "description", "hint", "pronoun"] = "name"

    @property
    def misspelt(self) -> bool:
        return self.by == "slip"

    def moved(self, by: int) -> "Named":
        return self._replace(start=self.start + by, end=self.end + by)


class Roster:
    def __init__(
        self,
        world: World,
        owner: str,
        directory: Directory,
        notes: Mapping[str, str] | None = None,
        hires: Iterable[str] = (),
    ) -> None:
        """`notes` are the assets' notes, by id. `hires` are names that the form introduces."""
        self.world, self.owner, self.directory = world, owner, directory
        self.me = world.characters[owner]
        # Later entries win, so a name means the living asset before a dead one.
        held = sorted(world.assets_of(owner), key=lambda a: a.exists or a.state == "pending")
        self.assets = {asset.name: asset for asset in held if asset.state != "gone"}
        self._words = {name: _words(name) for name in (*self.assets, *hires)}
        self._by_initial: dict[str, list[str]] = {}
        for name, words in self._words.items():
            for initial in {word[:1] for word in words}:
                self._by_initial.setdefault(initial, []).append(name)
        self._joined = _run_together(self._words)
        self.notes = notes or {}
        self._nicknames = Nicknames(list(self.assets.values()), self.notes)
        self._found: dict[tuple[str, bool], list[Named]] = {}
        self._targets: dict[str, list[Target]] = {}
        terms = [*spelling.KIND_WORDS, *world.rules.areas]
        terms += [each for asset in held for each in (*asset.expertise, *asset.merits)]
        self.traits = {word for asset in held for name in asset.stats for word in _words(name)}
        self._describing = _DESCRIBING.union(*map(_words, terms))

    def with_hires(self, hires: Sequence[str]) -> "Roster":
        return Roster(self.world, self.owner, self.directory, self.notes, hires) if hires else self

    def find(self, text: str, *, lenient: bool = False) -> list[Named]:
        """In order. With `lenient`, the text is known to be a name, so any word may be a slip."""
        text = text[:_LONGEST_ANSWER] if lenient else text
        if (text, lenient) not in self._found:
            self._found[text, lenient] = self._scan(text, lenient)
        return self._found[text, lenient]

    def _scan(self, text: str, lenient: bool) -> list[Named]:
        found: list[Named] = []
        tokens = list(WORD.finditer(text))
        words = [_plain(token[0]) for token in tokens]
        for position, word in enumerate(words):
            is_free = not found or tokens[position].start() >= found[-1].end
            if is_free and (name := self._joined.get(word)):
                found.append(Named(name, *tokens[position].span()))
            elif is_free and word[:1] in self._by_initial:
                found += filter(None, [self._starting_at(text, tokens, words, position, lenient)])
        for each in self._descriptions(text, found):
            if len(each.fits) == 1:
                by: Literal["description", "hint"] = "description" if each.is_plain else "hint"
                found.append(Named(each.fits[0].name, each.start, each.end, by))
        return sorted(found, key=lambda each: each.start)

    def unsure(self, text: str) -> list[Named]:
        """The descriptions that fit several assets or none, each with a blank name."""
        described = self._descriptions(text, self.find(text))
        return [Named("", d.start, d.end, "hint") for d in described if len(d.fits) != 1]

    def may_describe(self, text: str) -> list[Asset]:
        """The assets that these words fit best, if they are all a description."""
        described = self._nicknames.find(text if text[:3].lower() == "my " else f"my {text}")
        return next((each.fits for each in described), [])

    def _descriptions(self, text: str, named: Sequence[Named]) -> Iterator[Description]:
        """Leaves out a description that goes with a name, as in "my ally, Reyes"."""
        for each in self._nicknames.find(text):
            names = [(name.start, name.end) for name in named]
            names += ((name.start, name.end) for name in self.directory.mentions(text))
            if not any(
                start < each.end + 3
                and end > each.start - 2
                and not text[min(end, each.end) : max(start, each.start)].strip(' ("')
                for start, end in names
            ) and not any(
                0 <= n.start - each.end < 3 or 0 <= each.start - n.end < 3
                for n in named
                if text[min(n.end, each.end) : max(n.start, each.start)] == ", "
                and (len(each.fits) != 1 or each.fits[0].name == n.name)
            ):
                yield each

    def of_kind(self, kind: str | None) -> list[Asset]:
        return [asset for asset in self.assets.values() if asset.kind == kind]

    def describes(self, text: str) -> bool:
        """Whether the text holds only a kind, level, area or expertise."""
        return not self.strange_words(text)

    def only_lists(self, text: str) -> bool:
        """Whether the text holds only the player's assets and what describes them."""
        return not self.strange_words(text, (w for words in self._words.values() for w in words))

    def strange_words(self, text: str, also: Iterable[str] = ()) -> list[str]:
        known = frozenset(also)
        unusual = (word for word in _words(text) if word not in self._describing)
        return [word for word in unusual if word not in known and not _NUMBER.fullmatch(word)]

    def names_a_target(self, text: str) -> bool:
        return bool(self.targets_in(text))

    def targets_in(self, text: str) -> list[Target]:
        """The names other than the player's own, in order, as the prose reader will find them."""
        if text not in self._targets:
            found = [each.target for each in self.directory.mentions(text)]
            if not found and (asset := next(iter(self.assets.values()), None)):
                writer = Writer(self.world, self.directory, asset)
                words = naming.masked_words(text, writer, weights.in_force().ordinary)
                found = [word.name.targets[0] for word in words if word.name]
            self._targets[text] = [each for each in found if not self._is_own(each.id)]
        return self._targets[text]

    def _is_own(self, key: str) -> bool:
        return key == self.owner or any(asset.id == key for asset in self.assets.values())

    def _starting_at(
        self,
        text: str,
        tokens: Sequence[re.Match[str]],
        words: Sequence[str],
        position: int,
        lenient: bool,
    ) -> Named | None:
        """The one name that the most words from here belong to."""
        start, ranked = tokens[position].start(), []
        for name in self._by_initial[words[position][:1]]:
            own = self._words[name]
            run = _run(words[position : position + len(own)], own)
            while run and words[position + len(run) - 1] in _SMALL_WORDS:
                run.pop()
            if not run:
                continue
            end = tokens[position + len(run) - 1].end()
            whole = len(run) == len(own) and all(run)
            if len(run) == 1 and not lenient and _is_a_plain_word(text, start, end):
                continue
            if whole or self._may_mean(text, start, end, run, lenient):
                ranked.append(
                    (
                        (len(run), sum(run), whole),
                        Named(name, start, end, "name" if all(run) else "slip"),
                    )
                )
        ranked.sort(reverse=True)
        tied = len(ranked) > 1 and ranked[0][0] == ranked[1][0]
        return ranked[0][1] if ranked and not tied else None

    def _may_mean(self, text: str, start: int, end: int, run: list[bool], lenient: bool) -> bool:
        """Part of a name, or a slip, counts only where it cannot be some other word or name."""
        typed = text[start:end]
        others = (each for each in self.directory.mentions(text) if each.start <= start < each.end)
        if any(each.end >= end and not self._is_own(each.target.id) for each in others):
            return False
        if lenient or any(run):
            is_a_name = typed.istitle() and _plain(typed) in _DESCRIBING  # "Dot" is Aunt Dot
            is_a_name |= bool(_NO_POOL.fullmatch(typed))  # "the 414" is Local 414
            return lenient or is_a_name or not self.describes(typed)
        if stem(fold(typed)) in weights.in_force().ordinary:
            return False
        heads_the_line = not WORD.search(text[:start])
        return (typed[0].isupper() or heads_the_line) and bool(_AS_A_NAME.match(text, end))


@lru_cache(maxsize=4096)
def _plain(word: str) -> str:
    word = fold(word)
    return _TITLES.get(word, word)


def _words(text: str) -> list[str]:
    return [_plain(word) for word in WORD.findall(text)]


def _is_a_plain_word(text: str, start: int, end: int) -> bool:
    """Whether it is used as no name is: the "will" of "he will go", or "a patch" of ground."""
    typed = text[start:end]
    if not typed.islower():
        return False
    is_a_verb = is_grammar(typed) and not _AS_A_NAME.match(text, end)
    return is_a_verb or bool(_BEFORE_A_NOUN.search(text[max(0, start - 9) : start]))


def _run_together(names: Mapping[str, Sequence[str]]) -> dict[str, str]:
    """Each name as one word, such as "tboy", unless that is an everyday word or in another."""
    taken = {word for words in names.values() for word in words}
    joined = ((one + two, name) for name, words in names.items() for one, two in pairwise(words))
    ordinary = weights.in_force().ordinary
    return {
        word: name
        for word, name in joined
        if not (word in taken or stem(word) in ordinary or word.startswith("the"))
    }


def _run(typed: Sequence[str], own: Sequence[str]) -> list[bool]:
    """For each leading word that belongs to the name, whether it is spelt right."""
    run, left = [], list(own)
    for word in typed:
        same = word if word in left else next((w for w in left if _is_a_slip(word, w)), None)
        if same is None:
            break
        run.append(same == word or (word == f"{same}s" and len(same) > 3))
        left = left[left.index(same) + 1 :]
    return run


def _sound(word: str) -> str:
    return re.sub(r"(.)\1", r"\1", re.sub(r"(?:ie|ey|i)$", "y", word))


@lru_cache(maxsize=4096)
def _is_a_slip(typed: str, word: str) -> bool:
    if typed[:1] != word[:1] or len(typed) < 3 or word in _SMALL_WORDS or typed in _SMALL_WORDS:
        return False
    if word.startswith(typed) or sorted(typed) == sorted(word) or _sound(typed) == _sound(word):
        return True
    return abs(len(typed) - len(word)) <= 2 and (
        SequenceMatcher(None, typed, word).ratio() >= _LIKENESS
    )
