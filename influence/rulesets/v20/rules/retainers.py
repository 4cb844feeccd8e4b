"""A retainer's stats, against the build table."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from influence.rulesets.v20.rules.settings import Rules
from influence.rulesets.v20.rules.world import Asset, Character, Order
from influence.text.marks import mention
from influence.text.words import article, counted, listed

_TOP_VIRTUE = 5


def xp_cost(level: int, rules: Rules) -> int:
    """From nothing up to this level."""
    return sum(step.xp for step in rules.tables.retainers.levels[:level])


def blood_pool(ghoul_age: int, rules: Rules) -> int:
    return _from(rules.tables.retainers.blood_pool_by_age, ghoul_age)


def why_not_in_a_scene(asset: Asset, orders: Iterable[Order]) -> str:
    """Blank if it can be called in."""
    if asset.kind != "retainer":
        return f"Only a retainer has traits to roll, and {asset.name} is {article(asset.kind)}."
    if asset.state != "ready":
        return f"{asset.name} is not ready for a scene. See {mention(f'+assets {asset.name}')}."
    if busy := next((order for order in orders if order.asset == asset.id), None):
        return f"{asset.name} is away on order {busy.number} for this cycle, so cannot be here."
    return ""


def freebies(retainer: Asset, rules: Rules) -> dict[str, int]:
    """Freebies spent on each kind of trait, with the base points placed to best advantage."""
    table, traits, stats = rules.tables.retainers, rules.tables.traits, retainer.stats
    costs = table.freebie_costs
    attributes = _past_priorities(stats, traits.attributes, 1, table.attribute_points)
    abilities = _past_priorities(stats, traits.abilities, 0, table.ability_points)
    powers = sum(
        _above(stats, [name], table.ghoul_gift.get(name, 0)) for name in traits.disciplines
    )
    virtues, humanity, willpower = _past_virtue_points(stats, rules)
    spent = {
        "attributes": attributes * costs.attribute,
        "abilities": abilities * costs.ability,
        "disciplines": powers * costs.discipline,
        "virtues": virtues * costs.virtue,
        "Humanity": humanity * costs.humanity,
        "Willpower": willpower * costs.willpower,
    }
    return {name: cost for name, cost in spent.items() if cost}


def build_faults(retainer: Asset, owner: Character, rules: Rules) -> Iterator[str]:
    table = rules.tables.retainers
    level = table.levels[retainer.level - 1]
    this = f"A level {retainer.level} retainer"
    lacking = [f"{name} {dots}" for name, dots in level.needs.items() if owner.trait(name) < dots]
    if lacking:
        yield f"{this} needs staff's permission: {listed(lacking)} on the owner's sheet."
    yield from _cap_faults(retainer, rules)
    spent = freebies(retainer, rules)
    if sum(spent.values()) > level.freebies:
        yield (
            f"{this} has {level.freebies} freebies, and these stats cost {sum(spent.values())} "
            f"({_rated(spent)}). Lower some."
        )
    for trait, specialty in retainer.specialties.items():
        if retainer.stats.get(trait, 0) < table.specialty_from:
            yield f"The specialty {specialty} needs {trait} {table.specialty_from}. Remove it."
    yield from _ghoul_faults(retainer, owner, rules)


def _above(stats: Mapping[str, int], names: Iterable[str], free: int) -> int:
    return sum(max(0, stats.get(name, 0) - free) for name in names)


def _past_priorities(
    stats: Mapping[str, int], groups: Mapping[str, Sequence[str]], free: int, points: Sequence[int]
) -> int:
    """Dots that the base points do not cover, when the fullest group gets the most points."""
    spent = sorted(_above(stats, names, free) for names in groups.values())
    return sum(max(0, used - given) for used, given in zip(spent, sorted(points), strict=True))


def _past_virtue_points(stats: Mapping[str, int], rules: Rules) -> tuple[int, int, int]:
    """Dots bought of virtues, Humanity and Willpower.

    Virtue points left unspent could have raised Willpower or Humanity, so they count as such.
    """
    virtues = rules.tables.traits.virtues
    conscience, self_control, courage = (max(1, stats.get(name, 1)) for name in virtues)
    spare = rules.tables.retainers.virtue_points - _above(stats, virtues, 1)
    willpower = _above(stats, ["Willpower"], courage)
    to_courage = max(0, min(spare, willpower, _TOP_VIRTUE - courage))
    humanity = _above(stats, ["Humanity"], conscience + self_control + max(0, spare - to_courage))
    return max(0, -spare), humanity, willpower - to_courage


def _cap_faults(retainer: Asset, rules: Rules) -> Iterator[str]:
    level, traits = rules.tables.retainers.levels[retainer.level - 1], rules.tables.traits
    for what, names, cap in (
        ("attribute", traits.attribute_names, level.attribute),
        ("ability", traits.ability_names, level.ability),
    ):
        over = {name: dots for name in names if (dots := retainer.stats.get(name, 0)) > cap}
        if len(over) > level.peaks or any(dots > cap + 1 for dots in over.values()):
            peak = f", but for {level.peaks} at {cap + 1}" if level.peaks else ""
            yield (
                f"A level {retainer.level} retainer has no {what} over {cap}{peak}. "
                f"Lower {_rated(over)}."
            )
    tops = {**dict.fromkeys(traits.virtues, _TOP_VIRTUE), "Humanity": 10, "Willpower": 10}
    for name, top in tops.items():
        if retainer.stats.get(name, 0) > top:
            yield f"{name} goes no higher than {top}. Lower it."


def _ghoul_faults(retainer: Asset, owner: Character, rules: Rules) -> Iterator[str]:
    table = rules.tables.retainers
    powers = {n: d for n in rules.tables.traits.disciplines if (d := retainer.stats.get(n, 0))}
    age = retainer.ghoul_age
    if age is None:
        if powers:
            yield f"Only a ghoul has disciplines. Add Ghoul: yes, or drop {listed(powers)}."
        return

    generation = owner.trait("Generation")
    most = _from(table.discipline_level_by_generation, generation)
    if not generation:
        yield "A ghoul's domitor needs a Generation on their sheet. Ask a storyteller to set it."
    elif over := {name: dots for name, dots in powers.items() if dots > most}:
        yield f"A generation {generation} domitor's ghoul stops at {most}. Lower {_rated(over)}."
    for name, dots in powers.items():
        if dots > max(owner.trait(name), table.ghoul_gift.get(name, 0)):
            yield f"{name} {dots} is more than the domitor's sheet has. Lower or remove it."
    allowed = _from(table.discipline_dots_by_age, age)
    if sum(powers.values()) > allowed:
        yield (
            f"A ghoul of {counted(age, 'year')} has at most {allowed} dots of disciplines, "
            f"not {sum(powers.values())}. Remove some."
        )
    oldest = table.levels[retainer.level - 1].age
    if age > oldest:
        yield f"A level {retainer.level} ghoul is at most {oldest} years old. Lower the Age."
    if 0 < owner.trait("Age") < age:
        yield f"A ghoul is no older than its domitor, who is {owner.trait('Age')}. Lower the Age."


def _from(steps: Mapping[int, int], value: int) -> int:
    return steps.get(max((start for start in steps if start <= value), default=-1), 0)


def _rated(traits: Mapping[str, int]) -> str:
    return listed(f"{name} {dots}" for name, dots in traits.items())
