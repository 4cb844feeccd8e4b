"""A turn's source: the tables, read lazily, and in bulk once it goes through many people."""

from collections.abc import Collection, Mapping
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from django.db.models import Count, Q

from influence.characters import players, secrecy, sheets
from influence.characters import services as characters
from influence.characters.models import Character
from influence.core.actor import Actor
from influence.cycles.ledger import weeks
from influence.cycles.ledger.models import (
    Awaited,
    DiceWeek,
    Ledger,
    LedgerRecord,
    PastTurn,
    ShownRoll,
)
from influence.cycles.ledger.rulesets import Chosen
from influence.cycles.seam import Person, Record
from influence.cycles.seam.cache import READS_BEFORE_READING_ALL
from influence.dice.streams import derived
from influence.errors import Refusal
from influence.text.documents import SNAPSHOTS

R = TypeVar("R", bound=Record)

_NAMELESS = "Someone unknown"


class Someone(NamedTuple):
    name: str
    status: str
    npc: bool
    secret: bool
    object_id: int | None
    traits: dict[str, int]


def head_of(key: str) -> str:
    return key.partition("\n")[0]


class Store:
    """Reads the tables for one turn. `ledger` is the locked row, unless the turn only reads."""

    def __init__(
        self, game: Chosen, now: datetime, actor: Actor | None = None, ledger: Ledger | None = None
    ) -> None:
        self.game, self.now, self.actor, self.ledger = game, now, actor, ledger
        self._people: dict[int, Someone] = {}
        self._hosted: dict[int, dict[str, int]] = {}
        self._rolled: dict[int, int] = {}  # by roller, this week
        self._counted_everyone = False
        self.past: PastTurn | None = None  # the record of this turn, if it can be undone
        self.in_a_scene = False
        self.reused: dict[str, ShownRoll] = {}  # by receipt

    @cached_property
    def week(self) -> DiceWeek:
        # A tick at midnight belongs to the week that it ends, whose hash has long been public.
        return weeks.at(self.now if self.actor else self.now - timedelta(microseconds=1))

    def records(self, kind: type[R], prefix: str) -> Mapping[str, R]:
        rows = _records(*self._address(kind, prefix))
        return {key: SNAPSHOTS.loads(text, kind) for key, text in rows if key.startswith(prefix)}

    def waiting(self, kind: type[R], prefix: str) -> Mapping[str, tuple[R, datetime | None]]:
        rows = _waiting(*self._address(kind, prefix))
        return {
            key: (SNAPSHOTS.loads(text, kind), due)
            for key, text, due in rows
            if key.startswith(prefix)
        }

    def find(self, typed: str) -> Person:
        if self.actor and typed.lower() == "me":
            character = characters.own(self.actor)
        else:
            character = characters.find(self.actor, typed)
        if character.status != Character.Status.ACTIVE:
            raise Refusal(f"{character.name} is out of play. Name someone else.")
        return Person(character.pk)

    def name(self, person: Person) -> str:
        """A turn that writes can tell anyone, so it names no secret NPC."""
        who = self._someone(person)
        if who.secret and (self.ledger or self.actor is None or person in self._unknown):
            return _NAMELESS
        return who.name

    @cached_property
    def _unknown(self) -> set[int]:
        return secrecy.unknown_to(self.actor)

    def in_play(self, person: Person) -> bool:
        return self._someone(person).status == Character.Status.ACTIVE

    def is_npc(self, person: Person) -> bool:
        return self._someone(person).npc

    def trait(self, person: Person, name: str) -> int:
        own = self._someone(person).traits
        if person not in self._hosted:
            unread = {pk: each for pk, each in self._people.items() if pk not in self._hosted}
            people = [sheets.Person(pk, each.name, each.object_id) for pk, each in unread.items()]
            self._hosted |= {pk: {} for pk in unread} | sheets.host_ratings(
                people, self.game.traits
            )
        return self._hosted[person].get(name, own.get(name, 0))

    def off_limits(self) -> Collection[int]:
        return players.off_limits(self.actor) if self.actor and self.actor.is_storyteller else ()

    def may_rule_on(self, people: Collection[int]) -> bool:
        if self.actor and self.actor.is_storyteller:
            return players.may_judge_all(self.actor, people)
        return True

    def stream(self, roller: Person | None, sides: int) -> weeks.Stream:
        """A turn that is refused or undone, and then tried again, gets the same dice."""
        assert self.ledger is not None
        week, ruleset = self.week, self.game.key
        if roller is None:
            self.ledger.rolls += 1
            return weeks.Stream(week.hidden_seed, f"{ruleset}:{self.ledger.rolls}", sides)
        for spare in () if self.in_a_scene else self._spare_rolls:
            if (spare.roller_id, spare.sides) == (
                roller,
                sides,
            ) and spare.receipt not in self.reused:
                self.reused[spare.receipt] = spare
                return weeks.Stream(spare.week.action_seed, spare.receipt, sides)
        label = f"receipt:{ruleset}/{self._someone(roller).name}/{self._next_roll(roller)}"
        return weeks.Stream(week.action_seed, derived(week.hidden_seed, label)[:20], sides)

    @cached_property
    def _spare_rolls(self) -> list[ShownRoll]:
        spare = ShownRoll.objects.filter(ruleset=self.game.key, spare=True)
        return list(spare.select_related("week").order_by("pk"))

    def _next_roll(self, roller: int) -> int:
        if roller not in self._rolled and not self._counted_everyone:
            self._counted_everyone = len(self._rolled) >= READS_BEFORE_READING_ALL
            rolls = ShownRoll.objects.filter(week=self.week, ruleset=self.game.key)
            if not self._counted_everyone:
                rolls = rolls.filter(roller_id=roller)
            stored = dict(rolls.values_list("roller_id").annotate(Count("pk")))
            self._rolled = stored | self._rolled
        self._rolled[roller] = self._rolled.get(roller, 0) + 1
        return self._rolled[roller]

    def _someone(self, person: int) -> Someone:
        if person not in self._people:
            few = len(self._people) < READS_BEFORE_READING_ALL
            self._people |= {pk: Someone(*rest) for pk, *rest in _people(person if few else None)}
        return self._people[person]

    def _address(self, kind: type[Record], prefix: str) -> tuple[str, str, str | None, str | None]:
        whole = prefix.count("\n") == len(kind.identity)
        head = head_of(prefix) if prefix or whole else None
        return self.game.key, kind.kind(), head, prefix if whole else None


def _under(ruleset: str, kind: str, head: str | None, key: str | None) -> Q:
    given = {"ruleset": ruleset, "kind": kind, "head": head, "key": key}
    return Q(**{column: value for column, value in given.items() if value is not None})


def _records(*address: Any) -> list[tuple[str, str]]:
    return list(LedgerRecord.objects.filter(_under(*address)).values_list("key", "content"))


def _waiting(*address: Any) -> list[tuple[str, str, Any]]:
    return list(Awaited.objects.filter(_under(*address)).values_list("key", "content", "due"))


def _people(only: int | None) -> list[tuple[Any, ...]]:
    rows = Character.objects.all() if only is None else Character.objects.filter(pk=only)
    return list(rows.values_list("pk", *Someone._fields))
