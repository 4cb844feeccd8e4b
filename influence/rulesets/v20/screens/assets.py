"""+assets."""

from collections.abc import Iterator
from datetime import datetime

from influence.rulesets.v20.rules import assetnotes, budget, clues, holdings, pools, retainers
from influence.rulesets.v20.rules.tables import KINDS
from influence.rulesets.v20.rules.world import Asset, Character, World
from influence.rulesets.v20.services.assets import Holdings
from influence.text import times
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
    rows = [
        (
            asset.name,
            f"{asset.kind.title()} {asset.level}",
            "own"
            if asset.kind == "retainer"
            else str(pools.base_hand(asset, "act", world.rules).dice),
            ", ".join(asset.areas)
            + (f" ({', '.join(asset.expertise)})" if asset.expertise else ""),
            _state(shown, asset, brief=True),
        )
        for asset in present
    ]
    blocks: list[Block] = [Fields(_means(shown)), GAP]
    blocks.append(
        Table(("Asset", "Level", "Dice", "Area (expertise)", "State"), rows)
        if rows
        else Text("No assets yet.")
    )
    named = {fold(asset.name) for asset in present}
    for title in (title for title, _ in shown.drafts if fold(title) not in named):
        address = title if shown.is_own else f"{owner.name}/{title}"
        blocks.append(
            Text(f"{title} needs mending before it can be approved: +note {address}", "warn")
        )
    blocks += _empty_slots(shown)
    return Screen(blocks, f"{owner.name}'s assets")


def detail(shown: Holdings, asset: Asset) -> Screen:
    world, rules = shown.world, shown.world.rules
    ranks = rules.tables.kinds[asset.kind].ranks[asset.level - 1 : asset.level]
    actions, each_cycle = pools.actions_of(asset, rules), pools.actions_a_cycle(asset, rules)
    hand, edge = pools.base_hand(asset, "act", rules), pools.edge(asset, rules, stealth=True)
    takes_dice = (
        "can be added"
        if budget.can_take_dice(shown.owner, asset)
        else "none: outside its owner's areas"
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
        ("Actions", f"{listed(actions, 'or')}; {each_cycle} a cycle"),
    ]
    if asset.kind == "retainer":
        rolls = {action: pools.base_hand(asset, action, rules).dice for action in actions}
        rows.append(("Pools", ", ".join(f"{action} {number}" for action, number in rolls.items())))
        rows.append(("Build", sentence(_build(world, asset))))
    blocks: list[Block] = [Fields([row for row in rows if row[1]])]
    blocks += [Heading("Its note"), Quote(shown.note)] if shown.note else []
    return Screen(blocks, world.full_name(asset))


def resources_told(world: World, owner: Character, returns: datetime | None) -> str:
    if not owner.resources_lost or returns is None:
        return str(owner.resources)
    back = times.moment(returns, world.rules.zone)
    return f"{owner.resources} of {owner.trait('Resources')}; a dot returns at {back}"


def _means(shown: Holdings) -> list[tuple[str, Cell]]:
    owner = shown.owner
    areas = f" ({', '.join(owner.areas_in_force)})" if owner.areas_in_force else ""
    rows: list[tuple[str, Cell]] = [
        ("Influence", f"{owner.trait('Influence')}{areas}"),
        ("Resources", resources_told(shown.world, owner, shown.resources_return)),
    ]
    return rows + [("Armory", str(owner.trait("Armory")))] * bool(owner.trait("Armory"))


def _state(shown: Holdings, asset: Asset, *, brief: bool) -> Span:
    zone = shown.world.rules.zone
    if asset.until:
        when = (
            times.day(times.last_day(asset.until, zone))
            if brief
            else times.moment(asset.until, zone)
        )
        lasting = "disabled until" if asset.state == "disabled" else "destroyed; slot shut until"
        return Span(f"{lasting} {when}", "bad")
    sent_back = {fold(title): back for title, back in shown.drafts}.get(fold(asset.name))
    if asset.state == "pending":
        return Span("sent back" if sent_back else "awaits approval", "warn")
    faults = holdings.hire_faults if asset.hired else holdings.slot_faults
    if fault := next(faults(shown.world, asset), None):
        return Span("over the sheet's limit" if brief else fault, "bad")
    change = (
        ""
        if sent_back is None
        else "; change sent back"
        if sent_back
        else "; change awaits approval"
    )
    return Span(("hired" if asset.hired else "ready") + change, "good")


def _empty_slots(shown: Holdings) -> Iterator[Block]:
    world, owner = shown.world, shown.owner
    waiting = {(a.kind, a.level) for a in world.assets_of(owner.id) if a.state == "pending"}
    empty = {
        kind: levels
        for kind in KINDS
        if (
            levels := [
                n for n in holdings.open_levels(world, owner, kind) if (kind, n) not in waiting
            ]
        )
    }
    if empty:
        yield Heading("Empty slots")
    for kind, levels in empty.items():
        which = (
            f"up to level {levels[-1]}"
            if kind == "retainer"
            else f"level {listed(map(str, levels))}"
        )
        yield bullet(f"{holdings.background(owner, kind, world.rules)}: {which}")
    for kind, levels in list(empty.items())[:1]:
        whose = "" if shown.is_own else f"{owner.name}/"
        lines = assetnotes.blank_lines(kind, levels[0], world.rules)
        yield hint(f"To fill one: +note/add {whose}{assetnotes.CATEGORIES[kind]}/<name>={lines}")
    if not empty and not world.assets_of(owner.id):
        yield hint("Each dot of Contacts, Allies or Spies is a slot. Ask a storyteller for yours.")


def _merits(asset: Asset) -> str:
    return listed(f"{name} {points}" for name, points in asset.merits.items())


def _build(world: World, retainer: Asset) -> str:
    spent = sum(retainers.freebies(retainer, world.rules).values())
    given = world.rules.tables.retainers.levels[retainer.level - 1].freebies
    xp = retainers.xp_cost(retainer.level, world.rules)
    return f"{spent} of {counted(given, 'freebie')} spent; {xp} XP in all"
