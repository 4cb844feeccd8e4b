"""Measures the reader end to end, on labelled actions that have real names."""

import random
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from influence.errors import Refusal
from influence.rulesets.v20.reading.prose import examples
from influence.rulesets.v20.reading.prose.examples import AS_TYPED, MASK, NOTHING, Example
from influence.rulesets.v20.reading.prose.meaning import CHAT, UNREAD, Choice, Meaning
from influence.rulesets.v20.reading.prose.model import Model
from influence.rulesets.v20.reading.prose.reader import read_prose
from influence.rulesets.v20.reading.prose.writers import Writer, as_typed
from influence.rulesets.v20.rules import aiming, phrases, pools
from influence.rulesets.v20.rules.actions import TABLE
from influence.rulesets.v20.rules.directory import Directory
from influence.rulesets.v20.rules.settings import Rules
from influence.rulesets.v20.rules.world import Asset, Order, Target, World
from influence.rulesets.v20.rules.worldfile.reader import world_from
from influence.rulesets.v20.rules.worldschema import WorldDocument
from influence.text import names
from influence.text.documents import check_document, read_document
from influence.worldfile.faults import Faults

TOWN = Path(__file__).with_name("town.yaml")

_COLUMNS = ("player", "asset", *Example._fields)
_SHARE_OF_RETAINERS = 0.1
_FILLER = frozenset({"the", "a", "an", "that", "this", "my", "our", "s"})


class Case(NamedTuple):
    writer: Writer
    text: str
    meant: Choice | None  # None if the text has no one right reading


@dataclass(frozen=True)
class Result:
    case: Case
    meaning: Meaning

    def is_right(self, choice: Choice) -> bool:
        meant = self.case.meant
        return (
            meant is not None
            and choice.action == meant.action
            and _is_same(choice.target, meant.target)
            and _is_same(choice.at, meant.at)
        )

    def marks(self) -> dict[str, bool]:
        """Each figure that this case counts towards, and whether it counts for it."""
        meant, choices, sure = self.case.meant, self.meaning.choices, self.meaning.sure
        writer = self.case.writer
        if meant and meant.action not in pools.actions_of(writer.asset, writer.world.rules):
            noticed = self.meaning.beyond is not None
            marks = {"wishes beyond the asset that are noticed": noticed}
            wrong = sure and not noticed
        elif meant:
            right = [self.is_right(choice) for choice in choices]
            marks = {
                "right at once or as first choice": any(right[:1]),
                "right among the choices": any(right),
                "wrongly said to be beyond the asset": self.meaning.beyond is not None,
            }
            if not TABLE[meant.action].is_strike:
                marks["non-strikes with no question"] = sure
            wrong = sure and not right[0]
        else:
            marks, wrong = {"unclear texts that are asked about": not sure}, sure
        struck = sure and TABLE[choices[0].action].is_strike
        made_up = struck and (wrong or (choices[0].lethal and not (meant and meant.lethal)))
        return {**marks, "wrong with no question": wrong, "strikes made up": made_up}

    @property
    def is_a_miss(self) -> bool:
        marks = self.marks()
        wrong = marks["wrong with no question"] or marks["strikes made up"]
        return wrong or marks.get("right at once or as first choice") is False

    def __str__(self) -> str:
        read = " | ".join(map(_gist, self.meaning.choices))
        asks = "read" if self.meaning.sure else "asks"
        meant = _gist(self.case.meant) if self.case.meant else UNREAD
        return f"{self.case.text}\n    meant: {meant}\n    {asks}: {read}"


def run(cases: Iterable[Case], model: Model) -> list[Result]:
    def read(writer: Writer, text: str) -> Meaning:
        return read_prose(writer.world, writer.directory, writer.asset, text, model=model)

    return [Result(case, read(case.writer, case.text)) for case in cases]


def figures(results: Iterable[Result]) -> dict[str, tuple[int, int]]:
    """Each figure, as so many out of so many."""
    counts = Counter(mark for result in results for mark in result.marks().items())
    return {
        name: (counts[name, True], counts[name, True] + counts[name, False]) for name, _ in counts
    }


def world_in(path: Path) -> World:
    document = read_document(path, WorldDocument)
    rules = check_document(document.rules, Rules, str(path), within="rules")
    return world_from(document, rules, Faults(str(path)), strict=True).world


def cases_in(path: Path, world: World) -> Iterator[Case]:
    players = {each.name: each.id for each in world.characters.values()}
    known = {owner: directory_of(world, owner) for owner in world.characters}
    for where, (player, asset, *cells) in examples.rows(path, _COLUMNS):
        try:
            owner = names.pick(player, players, "The world has no character called")
            acting = phrases.own_asset(world, owner, asset, whose=player)
            yield _case(Writer(world, known[owner], acting), Example(*cells))
        except Refusal as refusal:
            raise Refusal(f"{where}: {refusal.message}") from None


def unmasked(given: Sequence[Example], world: World) -> Iterator[Case]:
    """The examples as the first character in the world might write them, with names for masks."""
    chance, owner = random.Random(0), next(iter(world.characters))
    directory = directory_of(world, owner)
    for example in given:
        writer = Writer(world, directory, _asset_for(example, world, owner, chance))
        cast = _cast(example, writer, chance)
        written = {mask: _as_written(target, example, chance) for mask, target in cast.items()}
        labels = {mask: target.label for mask, target in cast.items()}
        target, place = (
            _filled(label, written if label.startswith(AS_TYPED) else labels)
            for label in (example.target, example.place)
        )
        text = _filled(example.text, written)
        yield _case(writer, example._replace(target=target, place=place, text=text))


def directory_of(world: World, owner: str) -> Directory:
    public = [
        *(Target("character", each.id, each.name) for each in world.characters.values()),
        *(Target("organisation", each.id, each.name) for each in world.organisations.values()),
        *(Target("place", each.id, each.name) for each in world.places.values() if not each.secret),
    ]
    return Directory.for_player(world, owner, Directory.of(public))


def _case(writer: Writer, example: Example) -> Case:
    if example.action not in TABLE:
        return Case(writer, example.text, None)
    spec, directory = TABLE[example.action], writer.directory

    def aim(label: str, kinds: tuple[str, ...]) -> Target | None:
        if label == NOTHING or label.startswith(AS_TYPED):
            return as_typed(label[1:]) if label[1:] else None
        if found := directory.exact(label, kinds):
            return found
        raise Refusal(f'This player does not know "{label}". To keep it as typed, put = before it.')

    target = aim(example.target, aiming.preferred_kinds(example.action))
    if target and target.kind == "character" and "resources" in spec.aims:
        wealth = f"{target.label}/Resources"
        target = directory.exact(wealth) or as_typed(wealth)
    # A bodyguard or a screen covers its target everywhere, so the rules give it no place.
    at = None if spec.duty and not spec.needs_place else aim(example.place, ("place",))
    order = Order("", writer.asset.owner, writer.asset.id, example.action, target=target, at=at)
    order = aiming.settled(writer.world, order)
    meant = Choice(example.action, order.target, order.at)
    return Case(writer, example.text, replace(meant, lethal=example.force == "lethal"))


def _asset_for(example: Example, world: World, owner: str, chance: random.Random) -> Asset:
    """One that can take the action. A retainer can take any, and so is the hardest to read."""
    wants_retainer = chance.random() < _SHARE_OF_RETAINERS
    fitting = [
        asset
        for asset in world.assets_of(owner)
        if (asset.kind == "retainer") == wants_retainer
        and example.action in (*pools.actions_of(asset, world.rules), UNREAD, CHAT)
    ]
    return chance.choice(fitting)


def _cast(example: Example, writer: Writer, chance: random.Random) -> dict[str, Target]:
    """Something for each mask. A guard's place and organisation are ones that it may guard."""
    world, owner = writer.world, writer.asset.owner
    free = [each for each in dict.fromkeys(writer.directory.targets()) if each.kind != "resources"]
    chance.shuffle(free)
    is_guard = example.action in TABLE and bool(TABLE[example.action].duty)

    def is_friendly(target: Target) -> bool:
        if target.kind == "place":
            return world.places[target.id].welcomes(owner)
        return target.kind == "organisation" and owner in world.organisations[target.id].members

    cast: dict[str, Target] = {}
    for mask in MASK.finditer(f"{example.target} {example.place} {example.text}"):
        if mask[0] not in cast:
            guarded = is_guard and mask[0] in (example.target, example.place)
            fitting = [each for each in free if writer.mask(each) == mask[1]]
            unused = [each for each in fitting if each not in cast.values()]
            # The writer owns one place, so HOME2 is one where they are a guest.
            unused = unused or [
                each
                for each in free
                if each.kind == "place" and is_friendly(each) and each not in cast.values()
            ]
            cast[mask[0]] = min(unused, key=lambda each: is_friendly(each) != guarded)
    return cast


def _as_written(target: Target, example: Example, chance: random.Random) -> str:
    """A name in full, or by one of its words, or with a slip of the fingers."""
    name = target.label.rpartition("/")[2]
    parts = name.split()
    if len(parts) > 1 and target.kind in ("character", "asset") and parts[0] != "The":
        name = chance.choice([name, parts[-1], parts[0] if target.kind == "character" else name])
    if len(name) > 5 and name[-3:].isalpha() and chance.random() < 0.05:
        name = name[:-2] + name[-1] + name[-2]
    return name.lower() if MASK.sub("", example.text).islower() and chance.random() < 0.7 else name


def _filled(text: str, cast: dict[str, str]) -> str:
    return MASK.sub(lambda mask: cast[mask[0]], text)


def _is_same(read: Target | None, meant: Target | None) -> bool:
    """Names kept as typed are the same if one has all the words of the other."""
    if read is None or meant is None:
        return read is meant
    if read.kind == meant.kind == "unplaced":
        one, other = (set(re.findall(r"\w+", each.id)) - _FILLER for each in (read, meant))
        return one <= other or other <= one
    return (read.kind, read.id) == (meant.kind, meant.id)


def _gist(choice: Choice) -> str:
    aims = [
        mark + AS_TYPED * (aim.kind == "unplaced") + aim.label
        for mark, aim in (("", choice.target), ("at ", choice.at))
        if aim
    ]
    return " ".join([choice.action, *aims, *["lethal"] * choice.lethal])
