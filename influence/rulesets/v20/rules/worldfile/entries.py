"""One character or asset, from its entry."""

from collections.abc import Iterable, Mapping
from datetime import datetime

from influence.errors import Refusal
from influence.rulesets.v20.rules import holdings, spelling
from influence.rulesets.v20.rules.settings import Rules
from influence.rulesets.v20.rules.world import Asset, Character, State
from influence.rulesets.v20.rules.worldfile import dates
from influence.rulesets.v20.rules.worldschema import AssetEntry, Brokered, CharacterEntry


def character(name: str, entry: CharacterEntry, rules: Rules) -> Character:
    brokered = entry.brokered or Brokered(dice=0)
    if brokered.dice and not brokered.area:
        raise Refusal("brokered dice need an area. Add one.")
    # Read here only so that their faults are named with the rest.
    specialties(entry.specialties, rules)
    dates.read_end(entry.resources_lost.next_back if entry.resources_lost else "", rules.zone)
    return Character(
        id=name,
        name=name,
        stats=stats(entry.stats, rules),
        areas=_areas(entry.areas or (), rules),
        stance=entry.stance or "evade",
        sees_spirits=bool(entry.sees_spirits),
        npc=bool(entry.npc),
        active=entry.status in (None, "active"),
        resources_lost=entry.resources_lost.dots if entry.resources_lost else 0,
        brokered_area=spelling.area(brokered.area, rules) if brokered.area else "",
        brokered_dice=brokered.dice,
        spent_in_scenes=entry.spent_in_scenes or 0,
        brokered_spent_in_scenes=brokered.spent,
    )


def asset(
    owner: str, name: str, entry: AssetEntry, rules: Rules, deadline: datetime | None
) -> Asset:
    kind, areas = spelling.kind(entry.type), _areas(entry.area, rules)
    expertise = (spelling.expertise(e, areas, rules) if areas else e for e in entry.expertise)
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
        merits={spelling.merit(merit, rules): points for merit, points in entry.merits.items()},
        stats=stats(entry.stats, rules),
        specialties=specialties(entry.specialties, rules),
        sees_spirits=entry.sees_spirits,
        animal=entry.animal,
        ghoul_age=entry.ghoul_age,
        hired=entry.hired,
        state=_state(entry, over=bool(until and deadline and until <= deadline)),
        until=until,
    )


def stats(typed: Mapping[str, int], rules: Rules) -> dict[str, int]:
    found = {}
    for name, value in typed.items():
        trait = spelling.any_trait(name, rules, rules.other_rulesets_traits)
        if trait in found:
            raise Refusal(f"{trait} is given twice. Keep one.")
        found[trait] = holdings.checked_rating(trait, value, rules)
    return found


def specialties(typed: Mapping[str, str], rules: Rules) -> dict[str, str]:
    return {spelling.any_trait(trait, rules): specialty for trait, specialty in typed.items()}


def _areas(typed: Iterable[str], rules: Rules) -> tuple[str, ...]:
    return tuple(dict.fromkeys(spelling.area(area, rules) for area in typed))


def _state(entry: AssetEntry, *, over: bool) -> State:
    """As at the window's deadline, by when any harm may be `over`."""
    if entry.gone or (entry.destroyed_until and over):
        return "gone"
    if entry.destroyed_until:
        return "destroyed"
    if entry.disabled_until and not over:
        return "disabled"
    return "ready" if entry.approved else "pending"
