"""The V20 rules, as a cycle needs them."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from functools import lru_cache
from typing import Any

from django.db.models import QuerySet, TextField, Value
from django.db.models.functions import Concat

from influence.characters.models import Character
from influence.core import config
from influence.core.actor import Actor
from influence.cycles.results import Change, Entry, Finding, Lapse, Lapsed, Row
from influence.cycles.windows.models import Cycle, Order
from influence.cycles.windows.recusal import visibility
from influence.cycles.windows.ruleset import Adjudged, Plan, Reach, Ruleset, Sketch, character_topic
from influence.cycles.windows.services import drafts
from influence.dice.streams import SeededDice
from influence.errors import Refusal
from influence.rulesets.v20.models import AssetDB, Harm, Membership
from influence.rulesets.v20.rules import (
    accounts,
    checks,
    pools,
    reports,
    resolver,
    results,
    rulings,
    wording,
)
from influence.rulesets.v20.rules.directory import Directory
from influence.rulesets.v20.rules.facts import restored
from influence.rulesets.v20.rules.world import World
from influence.rulesets.v20.screens import forms as form_screens
from influence.rulesets.v20.screens import projects as project_screens
from influence.rulesets.v20.services import (
    amending,
    effects,
    forms,
    hiding,
    loading,
    lookups,
    partners,
    plans,
    progress,
    projects,
    reach,
    renaming,
    rows,
)
from influence.text import names
from influence.text.documents import SNAPSHOTS
from influence.text.screens import Block, Fields, Heading, Quote, Screen


class V20(Ruleset):
    standing_line = reports.STANDING_LINE

    def traits(self) -> Sequence[str]:
        return loading.rules().tables.trait_names

    def faults(
        self, cycle: Cycle, orders: Sequence[Order], snapshot: str | None = None
    ) -> Mapping[int, str]:
        if snapshot:
            return _faults(_thawed(snapshot), orders)
        owners = {order.character_id for order in orders}
        if len(owners) == 1 and not any(order.ruled for order in orders):
            return _faults(_own_world(cycle, orders), orders)
        return _faults(_city(cycle, orders), orders)

    def freeze(self, cycle: Cycle, orders: Sequence[Order]) -> tuple[str, Mapping[int, Lapsed]]:
        world = _city(cycle, orders)
        unapproved = {
            a.id: replace(a, state="gone") for a in world.assets.values() if a.state == "pending"
        }
        world = replace(world, assets={**world.assets, **unapproved})
        live = [order for order in orders if not order.lapsed]
        waiting = {
            order.pk: Lapsed(Lapse.UNAPPROVED)
            for order in live
            if order.given["asset"] in unapproved
        }
        return SNAPSHOTS.dumps(world), drafts.illegal(_faults(world, live)) | waiting

    def revive(self, cycle: Cycle, snapshot: str, order: Order) -> str:
        world = amending.revived(cycle, _thawed(snapshot), order)
        return snapshot if world is _thawed(snapshot) else SNAPSHOTS.dumps(world)

    def adjudge(
        self, cycle: Cycle, snapshot: str, orders: Sequence[Order], readers: Collection[int] | None
    ) -> Adjudged:
        world, ruled = _thawed(snapshot), [plans.ruled(order) for order in orders]
        resolution = resolver.resolve(
            world, ruled, SeededDice(cycle.action_seed, cycle.hidden_seed)
        )
        only = None if readers is None else set(map(str, readers))
        draft = results.draft(world, ruled, resolution, cycle.deadline, _names(snapshot), only)
        return Adjudged(draft, effects.of(cycle, world, resolution, only))

    def reach(self, snapshot: str, counting: Sequence[Sketch], earlier: Sequence[Sketch]) -> Reach:
        return reach.of(_thawed(snapshot), counting, earlier)

    def store_effects(self, made: Any) -> None:
        effects.store(made)

    def amend_effects(self, cycle: Cycle, old: Any, new: Any, now: datetime) -> Sequence[Change]:
        return amending.apply_difference(cycle, old, new, now)

    def relies_on(self, order: Sketch) -> Collection[str]:
        return amending.relied_on(order)

    def carry_forward(self, cycle: Cycle, snapshot: str, changes: Sequence[Change]) -> str:
        return SNAPSHOTS.dumps(amending.carried_forward(cycle, _thawed(snapshot), changes))

    def phrase(self, finding: Finding) -> str:
        return accounts.phrase(finding)

    def account(self, facts: Any) -> Sequence[Row]:
        return accounts.rows(facts)

    def report(self, facts: Any) -> Sequence[Entry]:
        return reports.report(
            renaming.up_to_date([restored(*each) for each in facts]), config.zone()
        )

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

    def briefing(self, actor: Actor, order: Order, *, rolled: bool) -> Sequence[Block]:
        ruled = plans.ruled(order)
        blocks: list[Block] = []
        if not rolled:
            cycle, also = order.cycle, [int(ruled.asset)]
            world = loading.holdings(order.character_id, cycle.deadline, cycle, also=also)
            if ruled.asset not in world.assets:  # it is shared with them
                world = _own_world(cycle, [order])
            blocks.append(Fields([("Pool", str(pools.order_hand(world, ruled)))]))
        if ruled.effort:
            standing = progress.one(ruled.effort.project, visibility.of(actor))
            blocks += project_screens.beside_an_order(standing)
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
        progress.announce_cycle(cycle, now)

    def relabel(self, orders: Sequence[Order], old: str, new: str) -> None:
        renaming.relabel(orders, old, new)

    def knows_aim(self, order: Order, topic: str) -> bool:
        given = plans.given(order)
        known = {f"{aim.kind}:{aim.id}" for aim in (given.target, given.at) if aim}
        for clue, *_ in loading.dossier_entries({order.character_id}).get(order.character_id, ()):
            if clue.is_of(given.target) and clue.owner:
                known.add(character_topic(clue.owner))
        return topic in known

    def is_strike(self, order: Order) -> bool:
        return plans.ruled(order).spec.is_strike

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
        found = rows.stakes_of(character_ids).union(*progress.stakes(character_ids), all=True)
        return [f"{kind}:{pk}" for pk, kind in found]

    def sways_another(self, order: Order) -> bool:
        return plans.ruled(order).lent_to is not None

    def waiting(self, actor: Actor, cycle: Cycle) -> Sequence[str]:
        shares, loans = partners.awaiting_leave(actor), partners.loans_awaiting_leave(actor, cycle)
        return project_screens.waiting(projects.proposed(actor), shares, loans)

    def factions(self, character: int) -> QuerySet[Any, Any]:
        key = Concat(Value("organisation:"), "organisation_id", output_field=TextField())
        return Membership.objects.filter(character=character, character__npc=True).values_list(key)

    def unknown_to(self, reader: int, text: str, now: datetime, *, assets: bool) -> Sequence[str]:
        secret = hiding.given_away(reader, text, now)
        return [*secret, *hiding.assets_given_away(reader, text)] if assets else secret

    def storytellers_named(self, texts: Sequence[str]) -> list[set[int]]:
        theirs = loading.storytellers_secrets(with_their_names=True) if any(texts) else {}
        return [{pk for pk, known in theirs.items() if known.mentions(text)} for text in texts]

    def topic(self, actor: Actor, typed: str) -> tuple[str, str]:
        project = projects.called(actor, typed)
        try:
            key, label = plans.topic(*lookups.anything(actor, typed))
        except Refusal:
            if project is None:
                raise
        else:  # a project's full name outranks only the start of another
            whole = names.fold(typed.rpartition("/")[2])
            if not project or whole != names.fold(project.name) or whole == names.fold(label):
                return key, label
        return f"project:{project.pk}", project.name

    def is_an_order(self, actor: Actor, typed: str) -> bool:
        own = AssetDB.objects.filter(db_owner_id=actor.id).exclude(db_status=AssetDB.GONE)
        return bool(names.matches(typed.partition("=")[0], own.values_list("db_key", flat=True)))

    def choices(self, order: Order) -> Sequence[str]:
        return wording.choices(plans.given(order), order.asset_name)

    def judge_form(self, actor: Actor, title: str, text: str, *, expected: bool = False) -> str:
        return forms.judge(actor, title, text, expected=expected)

    def submit_form(self, actor: Actor, title: str, text: str, *, adding: bool = False) -> Screen:
        return form_screens.filed(forms.submit(actor, text, title, adding=adding))


def _in_players_hands(cycle: Cycle) -> QuerySet[AssetDB]:
    return rows.present_assets(cycle.number).filter(
        db_status=AssetDB.APPROVED, db_owner__npc=False, db_owner__status=Character.Status.ACTIVE
    )


def _own_world(cycle: Cycle, orders: Sequence[Order]) -> World:
    """Loads the world as one player knows it. The orders must all be theirs."""
    owner = orders[0].character_id
    return loading.own_world(owner, cycle.deadline, cycle, also=plans.assets_in(orders))


def _city(cycle: Cycle, orders: Sequence[Order]) -> World:
    readers = {order.character_id for order in orders}
    return loading.city(cycle.deadline, cycle, also=plans.assets_in(orders), readers=readers)


def _faults(world: World, orders: Sequence[Order]) -> dict[int, str]:
    ruled = frozenset(str(order.pk) for order in orders if order.ruled)
    _, faults = checks.legal_and_faulty(world, map(plans.ruled, orders), ruled)
    return {int(order): " ".join(found) for order, found in faults.items()}


@lru_cache(maxsize=1)
def _thawed(snapshot: str) -> World:
    """The first roll reads the snapshot back too, so that it and every recount see one world."""
    return SNAPSHOTS.loads(snapshot, World)


@lru_cache(maxsize=1)
def _names(snapshot: str) -> Directory:
    return Directory.of_everything(_thawed(snapshot))
