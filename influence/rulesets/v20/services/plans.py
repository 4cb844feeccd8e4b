"""Orders between the cycle's rows and the rules' own form."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from influence.cycles.windows import models as core
from influence.cycles.windows.ruleset import Plan, character_topic
from influence.rulesets.v20.rules import aiming, results, rulings
from influence.rulesets.v20.rules.directory import Directory
from influence.rulesets.v20.rules.wording import phrased, true_name
from influence.rulesets.v20.rules.world import Order, Target, World
from influence.rulesets.v20.services import loading
from influence.text.documents import STORAGE

_IN_COLUMNS = {"id", "owner", "number", "receipt", "text"}


def given(row: core.Order) -> Order:
    """As its owner left it."""
    return _order(row, row.given)


def ruled(row: core.Order) -> Order:
    return _order(row, row.ruled or row.given)


def assets_in(rows: Iterable[core.Order]) -> set[int]:
    ids = set()
    for content in (content for row in rows for content in (row.given, row.ruled) if content):
        ids.add(int(content["asset"]))
        for reading in (content, *content.get("choices", ())):
            if (target := reading.get("target")) and target["kind"] == "asset":
                ids.add(int(target["id"]))
    return ids


def for_player(world: World, directory: Directory, orders: Sequence[Order]) -> dict[int, Plan]:
    """By number. The desk's share of a plan needs what the player may not know: whose each
    target asset really is, and whether the text names something of a storyteller's.
    """
    aims = (aim for order in orders for aim in order.aims if aim.kind == "asset")
    own = {asset.id for asset in world.assets.values() if not asset.lender}
    wanted = {*(aim.id for aim in aims), *(order.asset for order in orders)}
    truth = loading.with_strangers(world, [int(pk) for pk in wanted - own])
    plans = {order.number: plan(truth, directory, order) for order in orders}
    prose = {order.number: aiming.prose_of(order) for order in orders}
    if any(prose.values()):
        secrets = loading.storytellers_secrets()
        for number, texts in prose.items():
            named = (owner for owner, names in secrets.items() if any(map(names.mentions, texts)))
            mentions = dict.fromkeys(map(character_topic, named), "")
            plans[number] = replace(plans[number], mentions={**mentions, **plans[number].mentions})
    return plans


def plan(world: World, directory: Directory, order: Order, before: Order | None = None) -> Plan:
    """`before` is the order as given, when this one is ruled."""
    name = world.assets[order.asset].name
    aims = [aim for aim in (order.target, order.at) if aim]
    named = aiming.unaimed_mentions(world, order, directory)
    named += (aim for aim in order.aims if aim not in aims)
    named += filter(None, (order.lent_to, *order.helpers))
    if world.assets[order.asset].owner != order.owner:
        named.append(Target("asset", order.asset, name))
    project = {f"project:{order.effort.project}": order.effort.name} if order.effort else {}
    return Plan(
        content={k: v for k, v in STORAGE.unstructure(order).items() if k not in _IN_COLUMNS},
        asset_name=name,
        text=order.text,
        summary=phrased(order, name),
        desk_summary=phrased(order, name, world),
        basis="|".join([order.asset, order.action or "", *(f"{a.kind}:{a.id}" for a in aims)]),
        guard=order.is_guard,
        unread=order.action is None,
        standing=order.standing,
        rulings=", ".join(rulings.changes(world, before, order)) if before else "",
        flags=list(results.flags(world, order, directory)),
        topics=dict(topic(world, aim) for aim in aims) | project,
        mentions=dict(topic(world, each) for each in named),
    )


def topic(world: World, target: Target) -> tuple[str, str]:
    """An asset or Resources counts as its owner."""
    person = world.person_behind(target)
    if person is None:
        return f"{target.kind}:{target.id}", true_name(target, world)
    known = world.characters.get(person)
    return character_topic(person), known.name if known else target.label.partition("/")[0]


def without_rulings(order: Order) -> Order:
    order = replace(order, target_expertise="", target_modifier=0, word="", grade=0, allowed=False)
    return replace(order, difficulty=None, modifier=0, traits="", facts=())


def _order(row: core.Order, content: dict[str, object]) -> Order:
    columns = {"id": str(row.pk), "owner": str(row.character_id), "number": row.number}
    return STORAGE.structure(
        {**content, **columns, "receipt": row.receipt, "text": row.text}, Order
    )
