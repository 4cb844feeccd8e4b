"""One character or asset, from its entry."""

from collections.abc import Iterable, Mapping
from datetime import datetime

from influence.errors import Refusal, read_each
from influence.rulesets.v20.rules import holdings, spelling
from influence.rulesets.v20.rules.settings import Rules
from influence.rulesets.v20.rules.world import Asset, Character, State
from influence.rulesets.v20.rules.worldschema import AssetEntry, Brokered, CharacterEntry
from influence.worldfile import dates
from influence.worldfile.faults import Faults


def character(
    name: str, entry: CharacterEntry, rules: Rules, also: Iterable[str] = ()
) -> Character:
    brokered = entry.brokered or Brokered(dice=0)
    if brokered.dice and not brokered.area:
        raise Refusal("brokered dice need an area. Add one.")
    # Read here only so that their faults are named with the rest.
    specialties(entry.specialties, rules)
    dates.read_end(entry.resources_lost.next_back if entry.resources_lost else "", rules.zone)
    return Character(
        id=name,
        name=name,
        stats=stats(entry.stats, rules, also),
        areas=_areas(entry.areas or (), rules),
        stance=entry.stance or "evade",
        sees_spirits=bool(entry.sees_spirits),
        npc=bool(entry.npc),
        secret=bool(entry.secret),
        active=entry.status in (None, "active"),
        resources_lost=entry.resources_lost.dots if entry.resources_lost else 0,
        brokered_area=spelling.area(brokered.area, rules) if brokered.area else "",
        brokered_dice=brokered.dice,
        spent_in_scenes=entry.spent_in_scenes or 0,
        brokered_spent_in_scenes=brokered.spent,
    )


def asset(
    owner: str,
    name: str,
    entry: AssetEntry,
    rules: Rules,
    deadline: datetime | None,
    faults: Faults,
) -> Asset:
    """An unknown expertise is noted and kept, so that the asset's other faults are named too."""
    kind, areas = spelling.kind(entry.type), _areas(entry.area, rules)
    expertise = list(entry.expertise)
    for at, typed in enumerate(entry.expertise if areas else ()):
        with faults.at(f"characters/{owner}/assets/{name}"):
            expertise[at] = spelling.expertise(typed, areas, rules)
    if entry.disabled_until and entry.destroyed_until:
        raise Refusal("an asset is disabled or destroyed, not both. Keep one date.")
    if entry.renews and not entry.hired:
        raise Refusal("only a hire renews. Add hired: true, or remove renews.")
    until = dates.read_end(entry.disabled_until or entry.destroyed_until, rules.zone)
    return Asset(
        id=f"{owner}/{name}",
        owner=owner,
        name=name,
        kind=kind,
        level=entry.level,
        areas=() if kind == "backup" else areas,  # the source's note asks for one; it does nothing
        expertise=tuple(dict.fromkeys(expertise)),
        merits=dict(read_each(lambda m: (spelling.merit(m, rules), entry.merits[m]), entry.merits)),
        stats=stats(entry.stats, rules),
        specialties=specialties(entry.specialties, rules),
        sees_spirits=entry.sees_spirits,
        animal=entry.animal,
        ghoul_age=entry.ghoul_age,
        hired=entry.hired,
        state=_state(entry, over=bool(until and deadline and until <= deadline)),
        until=until,
    )


def stats(typed: Mapping[str, int], rules: Rules, also: Iterable[str] = ()) -> dict[str, int]:
    found = {}

    def add(name: str) -> None:
        trait = spelling.any_trait(name, rules, also)
        if trait in found:
            raise Refusal(f"{trait} is given twice. Keep one.")
        found[trait] = holdings.checked_rating(trait, typed[name], rules)

    read_each(add, typed)
    return found


def specialties(typed: Mapping[str, str], rules: Rules) -> dict[str, str]:
    return dict(read_each(lambda trait: (spelling.any_trait(trait, rules), typed[trait]), typed))


def _areas(typed: Iterable[str], rules: Rules) -> tuple[str, ...]:
    return tuple(dict.fromkeys(read_each(lambda area: spelling.area(area, rules), typed)))


def _state(entry: AssetEntry, *, over: bool) -> State:
    """Returns the asset's state at the deadline. `over` says that its harm ends by then."""
    if entry.gone or (entry.destroyed_until and over):
        return "gone"
    if entry.destroyed_until:
        return "destroyed"
    if entry.disabled_until and not over:
        return "disabled"
    return "ready" if entry.approved else "pending"
