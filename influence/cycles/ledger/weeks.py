"""Each week's dice: committed to before any is rolled, and open to checking afterwards."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from influence.core import config
from influence.core.actor import Actor
from influence.cycles.ledger import clocks
from influence.cycles.ledger.models import DiceWeek, ShownRoll
from influence.dice import streams
from influence.errors import Refusal

_WEEKS_FIXED = 15


@dataclass(frozen=True)
class Stream:
    seed: str
    receipt: str
    sides: int

    def first(self, dice: int) -> Sequence[int]:
        return streams.faces(self.seed, self.receipt, dice, self.sides)


@dataclass(frozen=True)
class Proof:
    """Each roll comes with whether the seed gives the same faces; None until the week ends."""

    week: DiceWeek
    is_over: bool
    rolls: Sequence[tuple[ShownRoll, bool | None]]


def at(when: datetime, seed: str | None = None) -> DiceWeek:
    week = next(iter(_latest_begun(when)), None)
    if week and when < week.ends:
        return week
    starts, ends = clocks.week_of(when, config.zone())
    dice = streams.SeededDice.from_one(seed or secrets.token_hex(32))
    return DiceWeek.objects.get_or_create(
        starts=max(starts, week.ends) if week else starts,
        defaults={
            "ends": ends,
            "action_seed": dice.action_seed,
            "hidden_seed": dice.hidden_seed,
            "commitment": streams.commitment(dice.action_seed),
        },
    )[0]


def _latest_begun(when: datetime) -> list[DiceWeek]:
    return list(DiceWeek.objects.filter(starts__lte=when).order_by("-starts")[:1])


def fix_ahead(now: datetime, seed: str) -> None:
    for number in range(_WEEKS_FIXED):
        now = at(now, f"{seed}:{number}").ends


def proof(actor: Actor, weeks_ago: int) -> Proof:
    at(actor.now)
    weeks = DiceWeek.objects.filter(starts__lte=actor.now).order_by("-starts")
    week = weeks[weeks_ago : weeks_ago + 1].first() if weeks_ago >= 0 else None
    if week is None:
        raise Refusal("No dice were rolled that long ago. Give fewer weeks.")
    over = week.ends <= actor.now
    rolls = ShownRoll.objects.filter(week=week, roller_id=actor.id).order_by("pk")
    return Proof(week, over, [(roll, _holds(week, roll) if over else None) for roll in rolls])


def _holds(week: DiceWeek, roll: ShownRoll) -> bool:
    faces = tuple(map(int, roll.faces.split()))
    return faces == streams.faces(week.action_seed, roll.receipt, len(faces), roll.sides)
