"""Storing what a cycle or a scene did, and its coming into force."""

from collections.abc import Collection, Iterable, Mapping
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import QuerySet

from influence import signals
from influence.core.commits import afterwards
from influence.cycles.windows.models import Cycle
from influence.notices import services as notices
from influence.notices.models import NoticeKind
from influence.rulesets.v20.models import (
    AssetDB,
    DossierEntry,
    Harm,
    ResourceHit,
    RumourHeard,
    Wound,
)
from influence.rulesets.v20.project_models import ProjectStep
from influence.rulesets.v20.rules import lasting, reports
from influence.rulesets.v20.rules import world as pure
from influence.rulesets.v20.rules.facts import Wounded
from influence.rulesets.v20.rules.resolver import Resolution
from influence.rulesets.v20.rules.world import World
from influence.text.documents import SNAPSHOTS


class Made(NamedTuple):
    """One table's effects, not yet stored, and the stored rows that they are to replace."""

    rows: list[Any]
    stored: QuerySet[Any]


def of(
    cycle: Cycle, world: World, resolution: Resolution, only: Collection[str] | None
) -> dict[Any, Made]:
    """Makes each table's effects: on everyone, or `only` on these characters."""
    made = {}
    for table, rows in _rows(cycle, world, resolution).items():
        stored = table.objects.filter(cycle=cycle)
        if only is not None:
            rows = [row for row in rows if str(row.character_id) in only]
            if table is Harm:  # it follows an asset that has been handed over since
                stored = stored.filter(asset__in=[a.id for pk in only for a in world.assets_of(pk)])
            else:
                stored = stored.filter(character__in=only)
        made[table] = Made(rows, stored)
    return made


def _rows(cycle: Cycle, world: World, resolution: Resolution) -> dict[Any, list[Any]]:
    pk, at, month_days = cycle.number, cycle.deadline, world.rules.month_days
    return {
        Harm: harm_rows(world, resolution.harm, at, pk),
        ResourceHit: [
            ResourceHit(cycle_id=pk, character_id=int(who), at=at, dots=dots, month_days=month_days)
            for who, dots in resolution.resources_lost.items()
        ],
        Wound: [
            Wound(cycle_id=pk, character_id=int(who), lethal=each.lethal, bashing=each.bashing)
            for who, each in resolution.wounds.items()
        ],
        DossierEntry: [
            DossierEntry(
                cycle_id=pk,
                character_id=int(reader),
                clue=SNAPSHOTS.unstructure(clue),
                learned_at=at,
                source=str(cycle),
            )
            for reader, clues in resolution.learned.items()
            for clue in clues
        ],
        RumourHeard: [
            RumourHeard(
                cycle_id=pk,
                character_id=int(resolution.outcomes[order].order.owner),
                rumour_id=int(rumour.id),
            )
            for order, rumours in resolution.heard.items()
            for rumour in rumours
        ],
        ProjectStep: _steps(pk, resolution),
    }


def _steps(cycle: int, resolution: Resolution) -> list[ProjectStep]:
    return [
        ProjectStep(
            cycle_id=cycle,
            turn=cycle,
            order=int(each.order.id),
            character_id=int(each.order.owner),
            project_id=int(effort.project),
            successes=-each.successes if effort.against else each.successes,
        )
        for each in resolution.outcomes.values()
        if (effort := each.order.effort) and each.successes
    ]


def store(made: Mapping[Any, Made]) -> None:
    for table, (rows, stored) in made.items():
        stored.delete()
        table.objects.bulk_create(rows)


def harm_rows(
    world: World, harm: Mapping[str, pure.Harm], starts: datetime, cycle: int | None = None
) -> list[Harm]:
    return [
        Harm(
            cycle_id=cycle,
            character_id=int(world.assets[asset].owner),
            asset_id=int(asset),
            destroyed=result == "destroyed",
            starts=starts,
            ends=lasting.harm_ends(result, starts, world.rules),
        )
        for asset, result in harm.items()
    ]


def take_hold(harm: Iterable[Harm]) -> None:
    """Calls the hooks and sends the signal for harm that has just come into force."""
    by_asset = {row.asset_id: row for row in harm}
    destroyed = [asset for asset, row in by_asset.items() if row.destroyed]
    AssetDB.objects.filter(pk__in=destroyed, db_renews=True).update(db_renews=False)
    for asset in AssetDB.objects.filter(pk__in=list(by_asset)):
        row = by_asset[asset.pk]
        hook = asset.at_destroyed if row.destroyed else asset.at_disabled
        afterwards(hook, row.ends)
        signals.announce(signals.harmed, asset=asset, destroyed=row.destroyed, until=row.ends)


def report_wounds(cycle: Cycle, now: datetime) -> None:
    rows = Wound.objects.filter(cycle=cycle).order_by("character__key")
    hurt = [
        f"{name}, {reports.wounds(Wounded(lethal, bashing))}"
        for name, lethal, bashing in rows.values_list("character__name", "lethal", "bashing")
    ]
    if hurt:
        notices.tell_storytellers(
            NoticeKind.DESK, f"To mark on their sheets, from {cycle}: {'; '.join(hurt)}.", now
        )
