"""The names that one person may use for targets and places."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from influence.errors import Refusal
from influence.rulesets.v20.rules import clues
from influence.rulesets.v20.rules.world import Clue, Target, World
from influence.text import names
from influence.text.marks import mention
from influence.text.words import listed

_WORD = re.compile(r"[^\W_]+")
_POSSESSIVE = re.compile(r"'s\s+", re.IGNORECASE)
_DOSSIER_NUMBER = re.compile(r"#([0-9]{1,6})")
_PUBLIC_KINDS = ("character", "place", "organisation")
_LONGEST_NAME = 8
_TITLES = frozenset({"the", "a", "an", "old", "big", "little", "mr", "mrs", "ms", "dr", "miss"})


_Phrase = tuple[tuple[str, ...], Target]


class Mention(NamedTuple):
    target: Target
    start: int
    end: int


class Directory:
    """A player's directory holds only public names, their own things and their dossier.

    A real secret is therefore as unknown to it as a made-up name.
    """

    def __init__(
        self,
        entries: Iterable[tuple[str, Target]],
        dossier: Sequence[Clue] = (),
        me: str = "",
        base: "Directory | None" = None,
    ) -> None:
        """`base` adds more names, and many directories can share it."""
        shared = base._targets if base else {}
        own: dict[str, dict[tuple[str, str], Target]] = {}
        for name, target in entries:
            if (key := names.fold(name)) not in own:
                own[key] = {(each.kind, each.id): each for each in shared.get(key, ())}
            own[key].setdefault((target.kind, target.id), target)
        self._targets: dict[str, Sequence[Target]] = shared | {
            key: tuple(same.values()) for key, same in own.items()
        }
        self._base, self._added = base, [key for key in own if key not in shared]
        self._dossier, self._me = dossier, me
        self._mentioned: dict[str, Sequence[Mention]] = {}
        self._phrases: dict[str, list[_Phrase]] = {}

    @classmethod
    def of(cls, targets: Iterable[Target]) -> "Directory":
        return cls((target.label, target) for target in targets)

    @classmethod
    def for_player(
        cls, world: World, reader: str, public: "Directory", secret: Sequence[Target] = ()
    ) -> "Directory":
        """`secret` holds every secret NPC and organisation. Only those they know are added."""
        me = world.characters[reader]
        entries = [(word, Target("character", reader, me.name)) for word in ("me", "myself")]
        entries += [(each.label, each) for each in clues.known_among(world, reader, secret)]
        for place in world.places.values():
            if place.welcomes(reader):
                entries.append((place.name, Target("place", place.id, place.name)))
        for clue in world.dossier(reader):
            if target := _target_of(clue):
                entries.append((clue.label, target))
                if clue.kind == "asset":
                    entries.append((clue.name, target))
        for asset in world.assets_of(reader):
            if (asset.exists or asset.state == "pending") and not asset.lender:
                target = Target("asset", asset.id, f"{me.name}/{asset.name}")
                entries += [(asset.name, target), (target.label, target)]
        return cls(entries, world.dossier(reader), me.name, public)

    @classmethod
    def of_everything(cls, world: World, *, bare_assets: bool = True) -> "Directory":
        """The directory of a storyteller, who knows every name."""
        people = [each for each in world.characters.values() if each.active and not each.offstage]
        targets = [
            *(Target("character", each.id, each.name) for each in people),
            *(Target("resources", each.id, f"{each.name}/Resources") for each in people),
            *(Target("place", each.id, each.name) for each in world.places.values()),
            *(Target("organisation", each.id, each.name) for each in world.organisations.values()),
        ]
        entries = [(target.label, target) for target in targets]
        for asset in world.assets.values():
            if asset.exists:
                target = Target("asset", asset.id, world.full_name(asset))
                entries += [(target.label, target), *[(asset.name, target)] * bare_assets]
        return cls(entries)

    def exact(self, typed: str, kinds: Sequence[str] = ()) -> Target | None:
        """`kinds` says which to prefer when several things share the name."""
        if number := _DOSSIER_NUMBER.fullmatch(typed):
            clue = self._dossier[int(number[1]) - 1 : int(number[1])]
            if not clue or not (target := _target_of(clue[0])):
                raise Refusal(
                    f"{typed} is no target in your dossier. See {mention('+influence/dossier')}."
                )
            return target
        for spelling in _spellings(typed):
            if found := self._targets.get(spelling):
                return self._best(typed, found, kinds)
        return None

    def find(self, typed: str, kinds: Sequence[str] = ()) -> Target | None:
        """As `exact`, but a unique part of a name will do."""
        if target := self.exact(typed, kinds):
            return target
        for spelling in _spellings(typed):
            keys = [key for key in self._targets if ("/" in key) == ("/" in spelling)]
            if found := [t for key in names.matches(spelling, keys) for t in self._targets[key]]:
                fitting = [target for target in found if target.kind in kinds] or found
                return _only(typed, fitting)
        held = self._held(names.fold(typed)) if "/" in typed or "asset" in kinds else []
        return _only(typed, held) if held else None

    def _held(self, typed: str) -> list[Target]:
        """Finds a holding by owner and name, either shortened: "bob/bayou", "bob resources"."""
        splits = [typed.partition("/")] if "/" in typed else [("", "", typed), typed.partition(" ")]
        keys = [key.partition("/") for key in self._targets if "/" in key]
        for whose, _, what in splits:
            found = [
                target
                for owner, _, name in keys
                if (not whose or names.matches(whose, [owner])) and names.matches(what, [name])
                for target in self._targets[f"{owner}/{name}"]
            ]
            if found:
                return found
        return []

    def targets(self) -> Iterator[Target]:
        return (each for same in self._targets.values() for each in same)

    def typed_as(self, target: Target | None, kinds: Sequence[str] = ()) -> str:
        """What to type for it: its label, or its dossier number where the label is shared."""
        if target is None:
            return ""
        with suppress(Refusal):
            found = self.exact(target.label, kinds)
            if found is None or (found.kind, found.id) == (target.kind, target.id):
                return target.label
        numbers = (n for n, clue in enumerate(self._dossier, 1) if clue.is_of(target))
        return next((f"#{number}" for number in numbers), target.label)

    def closest(self, typed: str) -> str | None:
        near = names.closest(typed, self._targets)
        return self._targets[near][0].label if near else None

    def mentions(self, text: str) -> Sequence[Mention]:
        """Known names in prose, in order, taking the longest at each word."""
        if text not in self._mentioned:
            self._mentioned[text] = self._scan(text)
        return self._mentioned[text]

    def named_with(self, word: str) -> Iterator[tuple[tuple[str, ...], Target]]:
        """Everything whose name holds this folded word, with the words of that name."""
        for layer in filter(None, (self._base, self)):
            for key, name in layer._names_by_word.get(word, ()):
                yield from ((name, target) for target in self._targets[key])

    def words_starting(self, letter: str) -> list[str]:
        """The folded words of its names that start with this letter."""
        shared = self._base.words_starting(letter) if self._base else []
        return [*shared, *self._words_by_letter.get(letter, ())]

    @cached_property
    def _names_by_word(self) -> dict[str, list[tuple[str, tuple[str, ...]]]]:
        found = defaultdict(list)
        for key in self._added:
            if "/" not in key and key not in ("me", "myself"):
                name = tuple(_WORD.findall(_POSSESSIVE.sub(" ", f"{key} ").replace("'", "")))
                for word in dict.fromkeys(name):
                    found[word].append((key, name))
        return found

    @cached_property
    def _words_by_letter(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for word in self._names_by_word:
            found[word[0]].append(word)
        return found

    def _scan(self, text: str) -> list[Mention]:
        words = list(_WORD.finditer(text))
        folded = [names.fold(word[0]) for word in words]
        found, position = [], 0
        while position < len(words):
            length = 1
            for phrase, target in self._starting_with(folded[position]):
                if tuple(folded[position : position + len(phrase)]) == phrase:
                    length = len(phrase)
                    end = words[position + length - 1].end()
                    found.append(Mention(target, words[position].start(), end))
                    break
            position += length
        return found

    def _best(self, typed: str, found: Sequence[Target], kinds: Sequence[str]) -> Target:
        def rank(target: Target) -> tuple[int, bool]:
            order = [*kinds, *_PUBLIC_KINDS, target.kind]
            return order.index(target.kind), target.label.startswith(f"{self._me}/")

        best = min(map(rank, found))
        return _only(typed, [target for target in found if rank(target) == best])

    def _starting_with(self, word: str) -> list[_Phrase]:
        """Names as words, longest first. A character also goes by a unique first name."""
        keys = self._keys_by_first_word.get(word, ())
        if self._base:
            keys = [*self._base._keys_by_first_word.get(word, ()), *keys]
        if keys and word not in self._phrases:
            phrases: dict[tuple[str, ...], list[Target]] = defaultdict(list)
            namesakes: list[Target] = []
            for key in keys:
                for phrase in _as_words(key):
                    phrases[phrase] += self._targets[key]
                first, *rest = _WORD.findall(key)
                if rest and first == word and first not in _TITLES:
                    namesakes += [each for each in self._targets[key] if each.kind == "character"]
            if len(namesakes) == 1:
                phrases.setdefault((word,), namesakes)
            self._phrases[word] = [
                (phrase, min(phrases[phrase], key=lambda each: each.kind not in _PUBLIC_KINDS))
                for phrase in sorted(phrases, key=len, reverse=True)
                if phrase[:1] == (word,)
            ]
        return self._phrases.get(word, [])

    @cached_property
    def _keys_by_first_word(self) -> dict[str, Sequence[str]]:
        """Indexes the names that it adds. A name can also start after "the" or "and"."""
        keys = defaultdict(list)
        for key in self._added:
            if key not in ("me", "myself"):
                for word in dict.fromkeys(_WORD.findall(key)):
                    keys[word].append(key)
                    if word not in ("the", "and"):
                        break
        return dict(keys)


def _as_words(key: str) -> Iterator[tuple[str, ...]]:
    for spelling in (key, key.replace("/", "'s "), key.removeprefix("the ")):
        phrase = tuple(_WORD.findall(spelling))[:_LONGEST_NAME]
        yield from (phrase, tuple(word for word in phrase if word != "and"))


def _spellings(typed: str) -> Iterator[str]:
    """ "the Docks" may be Docks, and "Bob's Gus" or "Bob / Gus" is Bob/Gus."""
    key = names.fold(typed)
    owned = "/".join(part.strip() for part in _POSSESSIVE.sub("/", key, count=1).split("/"))
    yield from dict.fromkeys((key, key.removeprefix("the "), f"the {key}", owned))


def _only(typed: str, found: Sequence[Target]) -> Target:
    distinct = {(target.kind, target.id): target for target in found}
    if len(distinct) == 1:
        return found[0]
    labels = sorted({target.label for target in distinct.values()})
    if len(labels) < len(distinct):
        fix = (
            f"Use its number from {mention('+influence/dossier')}, like #2, or ask staff to "
            "rename one."
        )
        raise Refusal(f"Several things are called {names.quoted(typed)}. {fix}")
    raise Refusal(f"{names.quoted(typed)} could be {listed(labels[:12], 'or')}. Type more of it.")


def _target_of(clue: Clue) -> Target | None:
    return None if clue.kind == "area" else Target(clue.kind, clue.subject, clue.label)
