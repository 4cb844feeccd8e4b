"""The V20 rules, as a cycle needs them."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from functools import lru_cache, partial

from django.db.models import QuerySet

from influence.actor import Actor
from influence.characters.models import Character
from influence.cycles.models import Cycle, Order
from influence.cycles.results import UNAPPROVED
from influence.cycles.ruleset import Adjudged, Plan
from influence.dice.streams import SeededDice
from influence.errors import Refusal
from influence.rulesets.v20.models import AssetDB, Harm
from influence.rulesets.v20.rules import accounts, checks, pools, reports, resolver, rulings
from influence.rulesets.v20.rules.directory import Directory
from influence.rulesets.v20.rules.world import World
from influence.rulesets.v20.screens import orders as screens
from influence.rulesets.v20.services import effects, forms, loading, lookups, plans, rows
from influence.text import names
from influence.text.documents import SNAPSHOTS
from influence.text.screens import Block, Fields, Heading, Quote, Screen


class V20:
    standing_line = reports.STANDING_LINE

    def traits(self) -> Sequence[str]:
        return loading.rules().tables.trait_names

    def faults(self, cycle: Cycle, orders: Sequence[Order]) -> Mapping[int, str]:
        owners = {order.character_id for order in orders}
        if len(owners) == 1 and not any(order.ruled for order in orders):
            return _faults(_own_world(cycle, orders), orders)
        return _faults(_city(cycle, orders), orders)

    def freeze(self, cycle: Cycle, orders: Sequence[Order]) -> tuple[str, Mapping[int, str]]:
        world = _city(cycle, orders)
        unapproved = {
            a.id: replace(a, state="gone") for a in world.assets.values() if a.state == "pending"
        }
        world = replace(world, assets={**world.assets, **unapproved})
        live = [order for order in orders if not order.lapsed]
        waiting = {order.pk: UNAPPROVED for order in live if order.given["asset"] in unapproved}
        return SNAPSHOTS.dumps(world), _faults(world, live) | waiting

    def with_approval(self, cycle: Cycle, snapshot: str, order: Order) -> str:
        world, pk = _thawed(snapshot), order.given["asset"]
        owners = loading.holdings(order.character_id, cycle.deadline, cycle, also=[int(pk)])
        if (asset := owners.assets[pk]).state != "ready":
            raise Refusal(f"Approve {world.full_name(asset)} first. See +note/pending.")
        return SNAPSHOTS.dumps(replace(world, assets={**world.assets, pk: asset}))

    def adjudge(self, cycle: Cycle, snapshot: str, orders: Sequence[Order]) -> Adjudged:
        world, ruled = _thawed(snapshot), [plans.ruled(order) for order in orders]
        resolution = resolver.resolve(
            world, ruled, SeededDice(cycle.action_seed, cycle.hidden_seed)
        )
        draft = accounts.draft(world, ruled, resolution, cycle.deadline, _names(snapshot))
        return Adjudged(draft, partial(effects.store, cycle, effects.of(cycle, world, resolution)))

    def rule(
        self, cycle: Cycle, snapshot: str | None, order: Order, others: Sequence[Order], typed: str
    ) -> Plan:
        world = _thawed(snapshot) if snapshot else _city(cycle, [order, *others])
        everything = _names(snapshot) if snapshot else Directory.of_everything(world)
        changed = given = plans.given(order)
        if typed:
            known = loading.own_directory(world, order.character_id)
            changed = rulings.rule(
                rulings.Case(world, given, everything, known), plans.ruled(order), typed
            )
        rest = [plans.ruled(other) for other in others]
        if faults := list(checks.order_faults(world, changed, rest, ruled=True)):
            raise Refusal("That would leave the order illegal, so nothing changed.", faults)
        return plans.plan(world, everything, changed, before=given)

    def as_given(self, cycle: Cycle, orders: Sequence[Order]) -> Sequence[Plan]:
        if len({order.character_id for order in orders}) == 1:
            own = _own_world(cycle, orders)
            known = loading.own_directory(own, orders[0].character_id)
            return list(plans.for_player(own, known, list(map(plans.given, orders))).values())
        world = loading.city(cycle.deadline, cycle, also=plans.assets_in(orders))
        everything = Directory.of_everything(world)
        return [plans.plan(world, everything, plans.given(order)) for order in orders]

    def briefing(self, order: Order, *, rolled: bool) -> Sequence[Block]:
        ruled = plans.ruled(order)
        blocks: list[Block] = []
        if not rolled:
            cycle = order.cycle
            world = loading.holdings(
                order.character_id, cycle.deadline, cycle, also=[int(ruled.asset)]
            )
            blocks.append(Fields([("Pool", str(pools.order_hand(world, ruled)))]))
        columns = (
            "db_key",
            "db_kind",
            "db_level",
            "db_areas",
            "db_note__approved_text",
            "db_note__pending_text",
        )
        name, kind, level, areas, *texts = AssetDB.objects.values_list(*columns).get(
            pk=int(ruled.asset)
        )
        note = next(filter(None, texts), f"Hired, or has no note. {', '.join(areas)}".strip())
        return [*blocks, Heading(f"{name}, level {level} {kind}"), Quote(note)]

    def renew(self, closed: Cycle, opened: Cycle, orders: Sequence[Order]) -> Sequence[Order]:
        hires = AssetDB.objects.filter(db_hired_until=closed.number)
        hires.filter(db_renews=True).update(db_hired_until=opened.number)
        ended = set(map(str, hires.values_list("pk", flat=True)))
        return [order for order in orders if order.given["asset"] not in ended]

    def published(self, cycle: Cycle, now: datetime) -> None:
        effects.take_hold(Harm.objects.filter(cycle=cycle))
        effects.report_wounds(cycle, now)

    def players(self, cycle: Cycle) -> Collection[int]:
        owners = _in_players_hands(cycle).order_by("db_owner_id")
        return list(owners.values_list("db_owner_id", flat=True).distinct())

    def idle(
        self, cycle: Cycle, orders: Sequence[Order], only: int | None = None
    ) -> Mapping[int, Sequence[str]]:
        busy = Counter(int(order.given["asset"]) for order in orders)
        assets = _in_players_hands(cycle)
        assets = assets if only is None else assets.filter(db_owner_id=only)
        harmed = loading.harm_at(cycle.deadline, only)
        idle: dict[int, list[str]] = defaultdict(list)
        for pk, owner, name in assets.order_by("pk").values_list("pk", "db_owner_id", "db_key"):
            idle[owner] += [name] * (pk not in busy and pk not in harmed)
        return idle

    def stakes(self, character_ids: Collection[int]) -> Collection[str]:
        return [f"{kind}:{pk}" for pk, kind in rows.stakes_of(character_ids)]

    def storytellers_named(self, texts: Sequence[str]) -> list[set[int]]:
        theirs = loading.storytellers_secrets(with_their_names=True) if any(texts) else {}
        return [{pk for pk, known in theirs.items() if known.mentions(text)} for text in texts]

    def topic(self, actor: Actor, typed: str) -> tuple[str, str]:
        return plans.topic(*lookups.anything(actor, typed))

    def is_an_order(self, actor: Actor, typed: str) -> bool:
        own = AssetDB.objects.filter(db_owner_id=actor.id).exclude(db_status=AssetDB.GONE)
        return bool(names.matches(typed.partition("=")[0], own.values_list("db_key", flat=True)))

    def is_form(self, title: str, text: str) -> bool:
        return forms.is_form(title, text)

    def submit_form(self, actor: Actor, title: str, text: str) -> Screen:
        return screens.filed(forms.submit(actor, text, title))


def _in_players_hands(cycle: Cycle) -> QuerySet[AssetDB]:
    return rows.present_assets(cycle.number).filter(
        db_status=AssetDB.APPROVED, db_owner__npc=False, db_owner__status=Character.Status.ACTIVE
    )


def _own_world(cycle: Cycle, orders: Sequence[Order]) -> World:
    """The orders are all one player's."""
    owner = orders[0].character_id
    return loading.own_world(owner, cycle.deadline, cycle, also=plans.assets_in(orders))


def _city(cycle: Cycle, orders: Sequence[Order]) -> World:
    readers = {order.character_id for order in orders}
    return loading.city(cycle.deadline, cycle, also=plans.assets_in(orders), readers=readers)


def _faults(world: World, orders: Sequence[Order]) -> dict[int, str]:
    ruled = frozenset(str(order.pk) for order in orders if order.ruled)
    _, faults = checks.sift(world, map(plans.ruled, orders), ruled)
    return {int(order): " ".join(found) for order, found in faults.items()}


@lru_cache(maxsize=1)
def _thawed(snapshot: str) -> World:
    """The first roll reads the snapshot back too, so that it and every recount see one world."""
    return SNAPSHOTS.loads(snapshot, World)


@lru_cache(maxsize=1)
def _names(snapshot: str) -> Directory:
    return Directory.of_everything(_thawed(snapshot))
