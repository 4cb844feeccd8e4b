"""V20's part in amending a cycle: its effects, and what later orders built on them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any, Literal

from influence.cycles.results import Change, Lapse
from influence.cycles.windows import models as core
from influence.cycles.windows.ruleset import Sketch
from influence.errors import Refusal
from influence.notices import services as notices
from influence.notices.models import NoticeKind
from influence.rulesets.v20.models import DossierEntry, Harm, ResourceHit, RumourHeard, Wound
from influence.rulesets.v20.project_models import ProjectStep
from influence.rulesets.v20.rules import checks
from influence.rulesets.v20.rules.world import Clue, World
from influence.rulesets.v20.services import effects, loading, plans, progress
from influence.text.marks import mention

Rows = Mapping[Any, effects.Made]  # by table


def apply_difference(cycle: core.Cycle, old: Rows, new: Rows, now: datetime) -> list[Change]:
    """An effect that both counts have stays as staff left it, even if reversed or revoked."""
    changes: list[Change] = []
    were_done = progress.done()
    for table in new:
        before, after = ({_identity(row): row for row in each[table].rows} for each in (old, new))
        if list(before) == list(after):
            continue
        stored = {_identity(row): row for row in new[table].stored}
        undone = [row for key, row in stored.items() if key not in after]
        added = [row for key, row in after.items() if key not in before]
        kept = [
            stored.get(key, row) for key, row in after.items() if key in stored or key not in before
        ]
        # The rows are written again in turn, since a dossier is listed in that order.
        new[table].stored.delete()
        for row in kept:
            row.pk = None
        table.objects.bulk_create(kept)
        changes += [_change("undone", row) for row in undone]
        changes += [_change("new", row) for row in added]
        if table is Harm:
            effects.take_hold(row for row in added if row.destroyed or row.ends > now)
        if table is DossierEntry:
            changes += _passed_on(cycle, undone)
        if table is Wound and (undone or added):
            # The notice names no one, since it goes to storytellers who play too.
            news = f"An amendment to {cycle} changed wounds, so some sheets need marking again."
            notices.tell_storytellers(NoticeKind.DESK, news, now)
    for pk in sorted(progress.done() ^ were_done):
        progress.announce(progress.one(pk), now)
    return changes


def relied_on(order: Sketch) -> list[str]:
    keys = [f"asset:{order.content['asset']}"]
    for aim in filter(None, map(order.content.get, ("target", "at"))):
        key = f"{aim['kind']}:{aim['id']}"
        keys += [key, f"knows:{order.character_id}:{key}"]
    if effort := order.content.get("effort"):
        keys.append(f"project:{effort['project']}")
    return keys


def carried_forward(cycle: core.Cycle, world: World, changes: Sequence[Change]) -> World:
    """Takes from the game as it now stands only what the changes touched."""
    touched = [change.key.split(":")[:2] for change in changes if change.key]
    readers = {int(pk) for kind, pk in touched if kind in ("knows", "heard")}
    live = loading.city(cycle.deadline, cycle, readers=readers)
    assets, people = dict(world.assets), dict(world.characters)
    dossiers, heard = dict(world.dossiers), dict(world.heard)
    projects = dict(world.projects)
    for kind, pk in touched:
        if kind == "asset" and pk in assets and pk in live.assets:
            assets[pk] = replace(
                assets[pk], state=live.assets[pk].state, until=live.assets[pk].until
            )
        elif kind == "resources":
            people[pk] = replace(people[pk], resources_lost=live.characters[pk].resources_lost)
        elif kind == "knows":
            dossiers[pk] = live.dossier(pk)
        elif kind == "heard":
            heard[pk] = live.heard.get(pk, ())
        elif kind == "project" and pk in projects:
            projects[pk] = replace(projects[pk], underway=live.projects[pk].underway)
    return replace(
        world, assets=assets, characters=people, dossiers=dossiers, heard=heard, projects=projects
    )


def revived(cycle: core.Cycle, world: World, row: core.Order) -> World:
    """Takes from the game as it now stands only what kept this order from counting."""
    order = plans.ruled(row)
    # A published cycle's own harm starts at its deadline, and must not count against it.
    at = cycle.deadline - timedelta(seconds=cycle.is_published)
    live = loading.own_world(row.character_id, at, cycle, also=[int(order.asset)])
    asset, frozen = live.assets.get(order.asset), world.assets[order.asset]
    if frozen.state != "ready" and asset and asset.state == "ready":
        asset = replace(asset, owner=frozen.owner, sharers=frozen.sharers, lender="", taken=0)
        world = replace(world, assets={**world.assets, asset.id: asset})
    elif frozen.state != "ready" and row.lapsed == Lapse.UNAPPROVED:
        raise Refusal(f"Approve {world.full_name(frozen)} first. See {mention('+note/pending')}.")
    if order.effort and any(checks.order_faults(world, order, (), ruled=True)):
        project = progress.one(order.effort.project).for_the_rules()
        if project.underway:  # or it would make other orders in this cycle illegal
            world = replace(world, projects={**world.projects, project.id: project})
    if not any(checks.order_faults(world, order, (), ruled=True)):
        return world
    then, now = world.characters[order.owner], live.characters[order.owner]
    ratings = {name: now.trait(name) for name in world.rules.tables.backgrounds}
    owner = replace(then, active=now.active, areas=now.areas, stats={**then.stats, **ratings})
    known = world.dossier(owner.id)
    known += tuple(c for c in live.dossier(owner.id) if c.is_of(order.target) and c not in known)
    return replace(
        world,
        characters={**world.characters, owner.id: owner},
        dossiers={**world.dossiers, owner.id: known},
    )


def _identity(row: Any) -> tuple[Any, ...]:
    match row:
        case Harm():
            return row.asset_id, row.destroyed
        case ResourceHit():
            return row.character_id, row.dots
        case Wound():
            return row.character_id, row.lethal, row.bashing
        case DossierEntry():
            return row.character_id, Clue(**row.clue).key
        case ProjectStep():
            return row.order, row.project_id, row.successes
    return row.character_id, row.rumour_id


def _change(fate: Literal["new", "undone"], row: Any) -> Change:
    name, owner = row.character.name, row.character_id
    match row:
        case Harm():
            effect = ("destroyed" if row.destroyed else "disabled", f"{name}/{row.asset.db_key}")
            return Change(
                fate, effect, f"asset:{row.asset_id}", None if row.destroyed else row.ends
            )
        case ResourceHit():
            return Change(fate, ("impoverished", name), f"resources:{owner}")
        case Wound():
            return Change(fate, ("wounded", name, row.lethal + row.bashing))
        case DossierEntry():
            clue = Clue(**row.clue)
            key = f"knows:{owner}:{clue.kind}:{clue.subject}"
            return Change(fate, ("learns", name, clue.label), key)
        case ProjectStep():
            step = ("progress", name, row.project.name, row.successes)
            return Change(fate, step, f"project:{row.project_id}")
    assert isinstance(row, RumourHeard)
    return Change(fate, ("hears", name, row.rumour.text), f"heard:{owner}")


def _passed_on(cycle: core.Cycle, undone: Sequence[DossierEntry]) -> Iterator[Change]:
    """A copy that a player handed on keeps the date on which the original was learned."""
    keys = {Clue(**row.clue).key for row in undone}
    copies = DossierEntry.objects.filter(cycle=None, learned_at=cycle.deadline)
    for name, stored in copies.order_by("pk").values_list("character__name", "clue"):
        if (clue := Clue(**stored)).key in keys:
            yield Change("left", ("passed", name, clue.label))
