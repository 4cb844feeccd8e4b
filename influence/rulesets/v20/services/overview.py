"""The city at a glance, for a storyteller: each area's holders, and how they have fared."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from django.db import transaction

from influence.audit import services as audit
from influence.characters import services as characters
from influence.core.actor import Actor
from influence.cycles.windows.models import Cycle, Snapshot
from influence.cycles.windows.recusal import conflicts, visibility
from influence.cycles.windows.services import cycles
from influence.rulesets.v20.rules import spelling, sway
from influence.rulesets.v20.rules.sway import Holding
from influence.rulesets.v20.rules.world import Asset, World
from influence.rulesets.v20.services import loading, outages, projects
from influence.rulesets.v20.services.outages import Outage
from influence.rulesets.v20.services.progress import Standing
from influence.text.documents import SNAPSHOTS
from influence.text.names import fold

CYCLES_SHOWN = 5


@dataclass(frozen=True)
class Holder:
    name: str
    secret: bool
    now: Holding
    before: Sequence[int]  # their strength at the deadline of each of `Overview.cycles`

    @property
    def change(self) -> int:
        return self.now.strength - self.before[0] if self.before else 0


@dataclass(frozen=True)
class Race:
    label: str
    needed: int
    totals: Sequence[int]  # after each of the last cycles that moved it; the last is its total now
    rivals: Sequence[str]


@dataclass(frozen=True)
class Overview:
    area: str  # blank for the whole city
    holders: Mapping[str, Sequence[Holder]]  # by area, strongest first
    cycles: Sequence[int]
    out_of_action: Sequence[Outage]
    races: Sequence[Race]  # the projects under way, nearest to done first
    is_partial: bool


@transaction.atomic
def of_city(actor: Actor, typed: str) -> Overview:
    """A storyteller who plays sees no harm from an order that is hidden from them.

    They get no history either, since its rises and falls would show that harm.
    """
    desk = visibility.of(actor)
    area = spelling.area(typed, loading.rules()) if typed else ""
    audit.record(actor, "read", "read the city at a glance")
    conflicts.note_peek(actor)
    world = loading.city(actor.now, cycles.open_or_none())
    harmed = [each for each in outages.current(actor) if not each.is_draft]
    in_sight = {(each.owner, each.asset) for each in harmed}

    def named(asset: Asset) -> tuple[str, str]:
        return world.characters[asset.owner].name, asset.name

    now = sway.holdings(world, lambda asset: asset.state != "ready" and named(asset) in in_sight)
    past = _past() if desk.sees_everything else {}
    holders = defaultdict(list)
    for key in set(now).union(*past.values()):
        who = world.characters.get(key[1])
        if who and area in ("", key[0]):
            before = [then.get(key, 0) for then in past.values()]
            holders[key[0]].append(Holder(who.name, who.secret, now.get(key, Holding()), before))
    for same in holders.values():
        same.sort(key=lambda each: (-each.now.strength, fold(each.name)))
    if area:
        here = {named(asset) for asset in world.assets.values() if area in asset.areas}
        harmed = [each for each in harmed if (each.owner, each.asset) in here]
    races = [] if area else _races(projects.overseen(actor))
    return Overview(
        area, dict(sorted(holders.items())), list(past), harmed, races, not desk.sees_everything
    )


def _races(overseen: Sequence[Standing]) -> list[Race]:
    underway = [each for each in overseen if each.state == "underway"]
    underway.sort(key=lambda each: (-each.total / each.project.needed, fold(each.label)))
    names = characters.names_of({pk for each in underway for pk in each.rivals})
    return [
        Race(
            each.label,
            each.project.needed,
            [total for _, total in sorted(each.history.items())][-CYCLES_SHOWN:] or [0],
            sorted(names[pk] for pk in each.rivals),
        )
        for each in underway
    ]


def _past() -> dict[int, Mapping[tuple[str, str], int]]:
    published = Snapshot.objects.filter(cycle__state=Cycle.State.PUBLISHED).order_by("-cycle_id")
    latest = list(published.values_list("cycle_id", "content")[:CYCLES_SHOWN])
    return {number: _strengths(content) for number, content in reversed(latest)}


@lru_cache(maxsize=CYCLES_SHOWN)
def _strengths(snapshot: str) -> Mapping[tuple[str, str], int]:
    held = sway.holdings(SNAPSHOTS.loads(snapshot, World), lambda asset: asset.state != "ready")
    return {key: each.strength for key, each in held.items()}
