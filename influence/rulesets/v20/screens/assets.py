"""+assets."""

from collections.abc import Iterator
from datetime import datetime
from zoneinfo import ZoneInfo

from influence.core import wayin
from influence.rulesets.v20.reading import assetnotes
from influence.rulesets.v20.rules import budget, clues, holdings, pools, retainers
from influence.rulesets.v20.rules.tables import KINDS
from influence.rulesets.v20.rules.world import Asset, Character, World
from influence.rulesets.v20.services.assets import Holdings
from influence.text import times
from influence.text.marks import mention
from influence.text.names import fold
from influence.text.screens import (
    GAP,
    Block,
    Cell,
    Fields,
    Heading,
    Quote,
    Screen,
    Span,
    Table,
    Text,
    bullet,
    hint,
)
from influence.text.words import article, counted, dice, listed, sentence


def in_a_line(world: World, asset: Asset) -> str:
    rules = world.rules
    parts = [f"{asset.name}, {article(clues.described(asset))}"]
    parts += [f"expertise in {listed(asset.expertise)}"] * bool(asset.expertise)
    parts += [_merits(asset)] * bool(asset.merits)
    if asset.kind != "retainer":
        return "; ".join([*parts, dice(pools.base_hand(asset, "act", rules).dice)])
    return "; ".join([*parts, *["a ghoul"] * (asset.ghoul_age is not None), _build(world, asset)])


def listing(shown: Holdings) -> Screen:
    world, owner = shown.world, shown.owner
    present = [asset for asset in world.assets_of(owner.id) if asset.state != "gone"]
    present.sort(key=lambda asset: (KINDS.index(asset.kind), asset.hired, asset.level))
    rows = [_row(shown, asset) for asset in present]
    blocks: list[Block] = [Fields(_means(shown)), GAP]
    blocks.append(
        Table(("Asset", "Level", "Dice", "Area (expertise)", "State"), rows)
        if rows
        else Text("No assets yet.")
    )
    if shown.borrowed:
        blocks.append(Text(f"Shared with you: {listed(shown.borrowed)}."))
    named = {fold(asset.name) for asset in present}
    for title in (title for title, _ in shown.drafts if fold(title) not in named):
        address = title if shown.is_own else f"{owner.name}/{title}"
        blocks.append(
            Text(
                f"{title} needs mending before it can be approved: {mention(f'+note {address}')}",
                "warn",
            )
        )
    blocks += [*_empty_slots(shown), *_spare_merits(shown)]
    return Screen(blocks, f"{owner.name}'s assets")


def detail(shown: Holdings, asset: Asset) -> Screen:
    world, rules = shown.world, shown.world.rules
    ranks = rules.tables.kinds[asset.kind].ranks[asset.level - 1 : asset.level]
    actions, each_cycle = pools.actions_of(asset, rules), pools.actions_a_cycle(asset, rules)
    hand, edge = pools.base_hand(asset, "act", rules), pools.edge(asset, rules, stealth=True)
    takes_dice = (
        "can be added"
        if budget.can_take_dice(shown.owner, asset)
        else "cannot be added, since it works outside its owner's areas"
    )
    rows: list[tuple[str, Cell]] = [
        ("Kind", sentence(clues.described(asset)) + "".join(f" ({rank})" for rank in ranks)),
        ("State", _state(shown, asset, brief=False)),
        (
            "Dice",
            "" if asset.kind == "retainer" else f"{hand}{', 10s doubled' * hand.tens_doubled}",
        ),
        ("Expertise", listed(asset.expertise)),
        ("Influence", f"Dice {takes_dice}"),
        ("Edge", f"+{edge} to the difficulty of those who oppose it" if edge else ""),
        ("Merits", _merits(asset)),
        ("Spirits", "It sees them" * pools.sees_spirits(asset)),
        (
            "Actions",
            f"{'Any' if asset.kind == 'retainer' else listed(actions, 'or')}; {each_cycle} a cycle",
        ),
    ]
    if asset.kind == "retainer":
        rows += _retainer_rows(world, asset)
    blocks: list[Block] = [Fields([row for row in rows if row[1]])]
    blocks += [Heading("Its note"), Quote(shown.note)] if shown.note else []
    return Screen(blocks, world.full_name(asset))


def resources_told(world: World, owner: Character, returns: datetime | None) -> str:
    if not owner.resources_lost or returns is None:
        return str(owner.resources)
    back = times.final_day(returns, world.rules.zone)
    return f"{owner.resources} of {owner.trait('Resources')}; a dot returns after {back}"


def _row(shown: Holdings, asset: Asset) -> tuple[Cell, ...]:
    base = pools.base_hand(asset, "act", shown.world.rules).dice
    expertise = f" ({', '.join(asset.expertise)})" if asset.expertise else ""
    return (
        asset.name,
        f"{asset.kind.title()} {asset.level}",
        "own" if asset.kind == "retainer" else str(base),
        ", ".join(asset.areas) + expertise,
        _state(shown, asset, brief=True),
    )


def _retainer_rows(world: World, retainer: Asset) -> Iterator[tuple[str, Cell]]:
    rules = world.rules
    hands = (
        (act, pools.own_hand(world, retainer, act)) for act in pools.actions_of(retainer, rules)
    )
    yield "Pools", ", ".join(f"{action} {hand.dice}" for action, hand in hands)
    yield "Specialties", listed(f"{trait} ({name})" for trait, name in retainer.specialties.items())
    if (age := retainer.ghoul_age) is not None:
        yield "Ghoul", f"{counted(age, 'year')}; blood pool {retainers.blood_pool(age, rules)}"
    yield "Build", sentence(_build(world, retainer))
    for higher in rules.tables.retainers.levels[retainer.level : retainer.level + 1]:
        yield "Next level", f"{higher.xp} XP{', by permission' * bool(higher.needs)}"


def _means(shown: Holdings) -> list[tuple[str, Cell]]:
    owner = shown.owner
    areas = f" ({', '.join(owner.areas_in_force)})" if owner.areas_in_force else ""
    rows: list[tuple[str, Cell]] = [
        ("Influence", f"{owner.trait('Influence')}{areas}"),
        ("Resources", resources_told(shown.world, owner, shown.resources_return)),
    ]
    return rows + [("Armory", str(owner.trait("Armory")))] * bool(owner.trait("Armory"))


def _state(shown: Holdings, asset: Asset, *, brief: bool) -> Span:
    if asset.until:
        return Span(_harm(asset, asset.until, shown.world.rules.zone), "bad")
    sent_back = {fold(title): back for title, back in shown.drafts}.get(fold(asset.name))
    if asset.state == "pending":
        return Span("sent back" if sent_back else "awaits approval", "warn")
    faults = holdings.hire_faults if asset.hired else holdings.slot_faults
    if fault := next(faults(shown.world, asset), None):
        short = "cannot be paid" if asset.hired else "over the sheet's limit"
        return Span(short if brief else fault, "bad")
    changes = {None: "", True: "; change sent back", False: "; change awaits approval"}
    return Span(("hired" if asset.hired else "ready") + changes[sent_back], "good")


def _harm(asset: Asset, until: datetime, zone: ZoneInfo) -> str:
    when = times.final_day(until, zone)
    if asset.state == "disabled":
        return f"disabled until {when}"
    if asset.hired or asset.state == "gone":
        return "destroyed"
    return f"destroyed; slot shut until {when}"


def _spare_merits(shown: Holdings) -> Iterator[Block]:
    for name, points in holdings.spare_merits(shown.world, shown.owner).items():
        costs = shown.world.rules.tables.merits[name].points
        if best := max((cost for cost in costs if cost <= points), default=0):
            how = f'Add "Merits: {name} {best}" to a note.'
            yield hint(f"{name} has {counted(points, 'point')} free. {how}")


def _empty_slots(shown: Holdings) -> Iterator[Block]:
    world, owner = shown.world, shown.owner
    waiting = {(a.kind, a.level) for a in world.assets_of(owner.id) if a.state == "pending"}
    empty = {}
    for kind in KINDS:
        levels = [n for n in holdings.open_levels(world, owner, kind) if (kind, n) not in waiting]
        if levels:
            empty[kind] = levels
    for kind in KINDS:
        for asset, level in holdings.room_to_grow(world, owner, kind):
            edit = mention(
                f"+note/decompile {'' if shown.is_own else owner.name + '/'}{asset.name}"
            )
            yield hint(f"{asset.name} could be level {level}. Change its note: {edit}")
    if empty:
        yield Heading("Empty slots")
    for kind, levels in empty.items():
        each = f"level {listed(map(str, levels))}"
        which = f"up to level {levels[-1]}" if kind == "retainer" else each
        yield bullet(f"{holdings.background(owner, kind, world.rules)}: {which}")
    for kind, levels in list(empty.items())[:1]:
        whose = "" if shown.is_own else f"{owner.name}/"
        lines = assetnotes.blank_lines(kind, levels[0], world.rules)
        category = assetnotes.CATEGORIES[kind]
        if wayin.current.has_notes and not owner.npc:
            yield hint(f"To fill one, write a note in the game's own notes, under {category}:")
            yield hint(lines)
        else:
            yield hint("To fill one, write its note:")
            yield hint(mention(f"+note/add {whose}{category}/<name>={lines}"))
    if not empty and not world.assets_of(owner.id):
        yield hint("Each dot of Contacts, Allies or Spies is a slot. Ask a storyteller for yours.")


def _merits(asset: Asset) -> str:
    return listed(f"{name} {points}" for name, points in asset.merits.items())


def _build(world: World, retainer: Asset) -> str:
    spent = sum(retainers.freebies(retainer, world.rules).values())
    given = world.rules.tables.retainers.levels[retainer.level - 1].freebies
    xp = retainers.xp_cost(retainer.level, world.rules)
    return f"{spent} of {counted(given, 'freebie')} spent; {xp} XP in all"
