"""The shape of tables.yaml."""

from collections.abc import Iterator
from dataclasses import field
from functools import cache, cached_property
from importlib import resources
from typing import Annotated, Any, Literal, get_args

from influence.rulesets.v20.rules.actions import TABLE, Action, Purpose
from influence.text.documents import Document, between, holding
from influence.text.names import did_you_mean, quoted
from influence.text.yamlfiles import parse_yaml

Kind = Literal["contact", "ally", "spy", "wraith", "backup", "retainer"]
KINDS: tuple[Kind, ...] = get_args(Kind)
TOP_LEVEL = 5

Count = Annotated[int, between(0, 1000)]
Dots = Annotated[int, between(0, 20)]
Difficulty = Annotated[int, between(2, 10)]
ByLevel = Annotated[tuple[Dots, ...], holding(TOP_LEVEL, TOP_LEVEL)]
Priorities = Annotated[tuple[Count, ...], holding(3, 3)]

_NOTHING = (0,) * TOP_LEVEL


class KindTable(Document):
    backgrounds: Annotated[tuple[str, ...], holding(1)]
    actions: Annotated[tuple[Action, ...], holding(1)]
    ranks: Annotated[tuple[str, ...], holding(0, TOP_LEVEL)] = ()
    dice: ByLevel = _NOTHING
    expertise: ByLevel = _NOTHING
    edge: ByLevel = _NOTHING
    tens_doubled_from: Count = 1000


class Benefits(Document):
    dice: Dots = 0
    expertise: Dots = 0
    areas: Dots = 0
    edge: Dots = 0
    actions: Dots = 0


class Merit(Document):
    kinds: tuple[Kind, ...]
    points: Annotated[dict[int, Benefits], holding(1)]
    from_level: Dots = 1
    grants: tuple[Action, ...] = ()


class Numbers(Document):
    difficulty: Difficulty
    least_difficulty: Difficulty
    most_difficulty: Difficulty
    expertise_dice: Dots
    most_armory: Dots
    naming_margin: Annotated[int, between(1, 100)]
    destroying_margin: Annotated[int, between(1, 100)]
    most_wounds: Dots
    npc_dice: Dots
    broker_difficulty: Difficulty
    disabled_months: Dots
    destroyed_months: Dots
    most_countermeasures: Dots
    most_vigilance: Dots

    def __post_init__(self) -> None:
        if self.least_difficulty > self.most_difficulty:
            raise ValueError("least_difficulty is over most_difficulty. Lower it.")


class Traits(Document):
    attributes: Annotated[dict[str, tuple[str, ...]], holding(3, 3)]
    abilities: Annotated[dict[str, tuple[str, ...]], holding(3, 3)]
    virtues: Annotated[tuple[str, ...], holding(3, 3)]
    disciplines: tuple[str, ...]
    backgrounds: tuple[str, ...]
    others: tuple[str, ...]

    @cached_property
    def attribute_names(self) -> tuple[str, ...]:
        return tuple(name for group in self.attributes.values() for name in group)

    @cached_property
    def ability_names(self) -> tuple[str, ...]:
        return tuple(name for group in self.abilities.values() for name in group)


class FreebieCosts(Document):
    attribute: Count
    ability: Count
    discipline: Count
    virtue: Count
    humanity: Count
    willpower: Count


class RetainerLevel(Document):
    attribute: Dots
    ability: Dots
    freebies: Count
    age: Count
    xp: Count
    peaks: Dots = 0
    needs: dict[str, Count] = field(default_factory=dict)


class Retainers(Document):
    attribute_points: Priorities
    ability_points: Priorities
    virtue_points: Count
    freebie_costs: FreebieCosts
    specialty_from: Dots
    ghoul_gift: dict[str, Dots]
    discipline_level_by_generation: dict[int, Dots]
    discipline_dots_by_age: dict[int, Dots]
    blood_pool_by_age: dict[int, Dots]
    levels: Annotated[tuple[RetainerLevel, ...], holding(TOP_LEVEL + 1)]


class Domains(Document):
    extents: tuple[str, ...]
    blocks_a_dot: Count
    xp: Annotated[tuple[Count, ...], holding(1)]


class Tables(Document):
    areas: Annotated[dict[str, tuple[str, ...]], holding(1)]
    kinds: Annotated[dict[Kind, KindTable], holding(len(KINDS))]
    merits: dict[str, Merit]
    hires: dict[int, tuple[tuple[Annotated[int, between(1, TOP_LEVEL)], ...], ...]]
    pools: Annotated[dict[Purpose, str], holding(len(get_args(Purpose)))]
    numbers: Numbers
    domains: Domains
    animal_spies: tuple[dict[str, Count], ...]
    traits: Traits
    retainers: Retainers

    def __post_init__(self) -> None:
        for key, name in self._traits_named():
            if name not in self.trait_names:
                advice = did_you_mean(name, self.trait_names) or " Add it under traits."
                raise ValueError(f"{key}: there is no trait {quoted(name)}.{advice}")

    def _traits_named(self) -> Iterator[tuple[str, str]]:
        for purpose, formula in self.pools.items():
            yield from ((f"pools/{purpose}", name) for term in terms(formula) for name in term)
        yield from (("animal_spies", name) for way in self.animal_spies for name in way)
        yield from (("retainers/ghoul_gift", name) for name in self.retainers.ghoul_gift)
        for number, level in enumerate(self.retainers.levels, 1):
            yield from ((f"retainers/levels/{number}/needs", name) for name in level.needs)

    @cached_property
    def backgrounds(self) -> tuple[str, ...]:
        of_assets = (name for kind in self.kinds.values() for name in kind.backgrounds)
        return (*self.traits.backgrounds, *of_assets)

    @cached_property
    def trait_names(self) -> tuple[str, ...]:
        traits = self.traits
        personal = (*traits.attribute_names, *traits.ability_names, *traits.virtues)
        return (*self.backgrounds, *self.merits, *personal, *traits.disciplines, *traits.others)

    def top_level(self, kind: Kind) -> int:
        return len(self.retainers.levels) if kind == "retainer" else TOP_LEVEL


@cache
def terms(formula: str) -> tuple[tuple[str, ...], ...]:
    """Each term of a pool's formula, as the traits of which it takes the best."""
    return tuple(tuple(name.strip() for name in term.split("/")) for term in formula.split("+"))


@cache
def shipped() -> dict[str, Any]:
    """The default tables: tables.yaml, with each action's pool and kinds from its row."""
    content = resources.files(__package__).joinpath("tables.yaml").read_bytes()
    tables: dict[str, Any] = parse_yaml(content, "tables.yaml")
    for action, spec in TABLE.items():
        tables["pools"][action] = spec.pool
        for kind in (*spec.by.split(), "retainer"):
            tables["kinds"][kind].setdefault("actions", []).append(action)
    return tables
