"""Finds a player's own assets in a form, by whole, shortened or misspelt names, or as described."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from influence.rulesets.v20.reading.forms import slips
from influence.rulesets.v20.reading.forms.nicknames import Description, Nicknames
from influence.rulesets.v20.reading.forms.patterns import WORD
from influence.rulesets.v20.reading.prose import naming, weights
from influence.rulesets.v20.reading.prose.writers import Writer
from influence.rulesets.v20.rules import spelling
from influence.rulesets.v20.rules.directory import Directory
from influence.rulesets.v20.rules.world import Asset, Target, World
from influence.text.names import fold

_DESCRIBING = frozenset(
    WORD.findall(
        "a an the my our and of in is level lvl lv l dot dots pt point points rating rank n na "
        "none no type area areas influence expertise aoi aoe spec specialty minor resourceful "
        "very extremely skilled hired one two three four five"
    )
)
_NUMBER = re.compile(r"(?:l|lv|lvl)?[0-9]+(?:st|nd|rd|th|d|d10|s)?")
_BEFORE_A_SUBJECT = re.compile(
    r"(?:^|[.,;:!?)] |\b(?:the|my|have|send|and|so|then|also) )$", re.IGNORECASE
)
_AS_A_GROUP = re.compile(r" (?:are (?:gonna|to|\w+ing)|can|will|should)\b")
_NO_POOL = re.compile(r"[0-9]{3,}|[0-9]{2}(?:st|nd|rd|th)|[2-9][0-9]")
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
        self._words = {name: slips.name_words(name) for name in (*self.assets, *hires)}
        self._by_initial: dict[str, list[str]] = {}
        for name, words in self._words.items():
            for initial in {word[:1] for word in words}:
                self._by_initial.setdefault(initial, []).append(name)
        self._holding: dict[str, list[str]] = {}
        self._joined = slips.run_together(self._words)
        self.notes = notes or {}
        self._nicknames = Nicknames(list(self.assets.values()), self.notes)
        self._found: dict[tuple[str, bool], list[Named]] = {}
        self.weighed: dict[tuple[str, str], Mapping[str, float]] = {}  # the model's answers so far
        self.undiced: dict[str, str] = {}  # each text that was wanted without its talk of dice
        self._targets: dict[str, list[Target]] = {}
        terms = [*spelling.KIND_WORDS, *world.rules.areas]
        terms += [each for asset in held for each in (*asset.expertise, *asset.merits)]
        self.traits = {
            word for asset in held for name in asset.stats for word in slips.name_words(name)
        }
        self._describing = _DESCRIBING.union(*map(slips.name_words, terms))

    def with_hires(self, hires: Sequence[str]) -> "Roster":
        return Roster(self.world, self.owner, self.directory, self.notes, hires) if hires else self

    def find(self, text: str, *, lenient: bool = False) -> list[Named]:
        """In order. With `lenient`, the text is known to be a name, so any word may be a slip."""
        text = text[:_LONGEST_ANSWER] if lenient else text
        if (text, lenient) not in self._found:
            self._found[text, lenient] = self._scan(text, lenient)
        return self._found[text, lenient]

    def _scan(self, text: str, lenient: bool) -> list[Named]:
        if lenient and any(each.end - each.start == len(text) for each in self.find(text)):
            return self.find(text)  # so "the hockey guys" is no slip for Plow Guy
        found: list[Named] = []
        tokens = list(WORD.finditer(text))
        words = [slips.plain(token[0]) for token in tokens]
        for position, word in enumerate(words):
            is_free = not found or tokens[position].start() >= found[-1].end
            if is_free and (name := self._joined.get(word)):
                found.append(Named(name, *tokens[position].span()))
            elif is_free and word[:1] in self._by_initial and self._names_with(word):
                found += filter(None, [self._starting_at(text, tokens, words, position, lenient)])
        for each in self._descriptions(text, found):
            if len(each.fits) == 1:
                by: Literal["description", "hint"] = "description" if each.is_plain else "hint"
                found.append(Named(each.fits[0].name, each.start, each.end, by))
        return sorted(found, key=lambda each: each.start)

    def _names_with(self, word: str) -> list[str]:
        """The names that hold this word, or one that it is a slip for."""
        if word not in self._holding:
            names = self._by_initial[word[:1]]
            self._holding[word] = [n for n in names if slips.matched([word], self._words[n])]
        return self._holding[word]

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
        if not (described := self._nicknames.find(text)):
            return
        known = [Named("", name.start, name.end) for name in self.directory.mentions(text)]
        at: dict[int, list[Named]] = {}
        for name in (*named, *known):
            for place in range(name.start, name.end):
                at.setdefault(place, []).append(name)
        for each in described:
            near = {n for place in range(each.start - 3, each.end + 3) for n in at.get(place, ())}
            if not any(
                start < each.end + 3
                and end > each.start - 2
                and not text[min(end, each.end) : max(start, each.start)].strip(' ("')
                for _, start, end, _ in near
            ) and not any(
                0 <= n.start - each.end < 3 or 0 <= each.start - n.end < 3
                for n in near
                if n.name
                and text[min(n.end, each.end) : max(n.start, each.start)] == ", "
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
        unusual = (word for word in slips.name_words(text) if word not in self._describing)
        return [word for word in unusual if word not in known and not _NUMBER.fullmatch(word)]

    def names_a_target(self, text: str) -> bool:
        return bool(self.targets_in(text))

    def targets_in(self, text: str) -> list[Target]:
        """The names other than the player's own, in order, as the prose reader will find them."""
        if text not in self._targets:
            found = [each.target for each in self.directory.mentions(text)]
            found = [each for each in found if not self._is_own(each.id)]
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
        for name in self._names_with(words[position]):
            own = self._words[name]
            run = slips.matched(words[position : position + len(own)], own)
            while run and words[position + len(run) - 1] in slips.SMALL_WORDS:
                run.pop()
            if not run:
                continue
            end = tokens[position + len(run) - 1].end()
            whole = len(run) == len(own) and all(run)
            first = position + (words[position] == "the")
            leads = words[first] != own[-1]
            is_one_word = first == position + len(run) - 1 and not lenient
            if is_one_word and slips.is_a_plain_word(text, tokens[first].start(), end, leads=leads):
                continue
            is_exact = any(run[first - position :])
            if whole or self._may_mean(text, start, end, is_exact=is_exact, lenient=lenient):
                ranked.append(
                    (
                        (len(run), sum(run), whole),
                        Named(name, start, end, "name" if all(run) else "slip"),
                    )
                )
        ranked.sort(reverse=True)
        tied = len(ranked) > 1 and ranked[0][0] == ranked[1][0]
        return ranked[0][1] if ranked and not tied else None

    def _may_mean(self, text: str, start: int, end: int, *, is_exact: bool, lenient: bool) -> bool:
        """Part of a name, or a slip, counts only where it cannot be some other word or name."""
        typed = text[start:end]
        others = (each for each in self.directory.mentions(text) if each.start <= start < each.end)
        if any(each.end >= end and not self._is_own(each.target.id) for each in others):
            return False
        if lenient or is_exact:
            is_a_name = typed.istitle() and slips.plain(typed) in _DESCRIBING  # "Dot" is Aunt Dot
            is_a_name |= bool(_NO_POOL.fullmatch(typed))  # "the 414" is Local 414
            return lenient or is_a_name or not self.describes(typed)
        is_a_group = typed.endswith("s") and _AS_A_GROUP.match(text, end)  # "the mods are"
        if slips.is_ordinary(fold(typed).removeprefix("the ")) and not is_a_group:
            return False
        is_a_subject = len(typed) > 3 and _BEFORE_A_SUBJECT.search(text, max(0, start - 9), start)
        stands_out = typed[0].isupper() or not WORD.search(text, 0, start)
        return bool(is_a_subject or (stands_out and slips.AS_A_NAME.match(text, end)))
