"""Shows a new name in orders and reports.

A rolled cycle's snapshot keeps the old name, because each hidden roll is derived from its roller's.
"""

import json
from collections.abc import Sequence
from dataclasses import replace

from influence.characters import services as characters
from influence.core import clock
from influence.cycles.windows import models as core
from influence.rulesets.v20.rules import clues, facts, rulings
from influence.rulesets.v20.rules.facts import Fact, Guarded, Noticed, Tried
from influence.rulesets.v20.rules.wording import phrased
from influence.rulesets.v20.rules.world import Order, Target
from influence.rulesets.v20.services import loading, plans


def relabel(rows: Sequence[core.Order], old: str, new: str) -> None:
    """A label that does not have the old name stays, since its owner was never told that name."""

    def label(target: Target) -> str:
        whose, slash, what = target.label.partition("/")
        is_theirs = target.kind in ("character", "resources") or (target.kind == "asset" and slash)
        return f"{new}{slash}{what}" if is_theirs and whose == old else target.label

    def relabelled(order: Order) -> Order:
        return replace(
            order, target=order.target and replace(order.target, label=label(order.target))
        )

    for row in rows:
        for content in filter(None, (row.given, row.ruled)):
            if target := content.get("target"):
                target["label"] = label(Target(**target))
    describe_again(rows)
    ids = {str(row.pk) for row in rows}
    reports = core.Report.objects.filter(
        cycle_id__in={row.cycle_id for row in rows},
        reader_id__in={row.character_id for row in rows},
    )
    for report in reports.exclude(facts=""):
        told = [facts.restored(*each) for each in json.loads(report.facts)]
        for at, fact in enumerate(told):
            if isinstance(fact, Tried | Guarded) and fact.order.id in ids:
                told[at] = replace(fact, order=relabelled(fact.order))
        report.facts = json.dumps(list(map(facts.stored, told)))
        report.save(update_fields=["facts"])


def describe_again(rows: Sequence[core.Order]) -> None:
    """Saves the orders with their summaries made afresh, from the names now in use."""
    world = loading.city(clock.now(), None, also=plans.assets_in(rows))
    for row in rows:
        given, ruled = plans.given(row), plans.ruled(row)
        row.summary = phrased(given, row.asset_name)
        row.desk_summary = phrased(ruled, row.asset_name, world)
        row.rulings = ", ".join(rulings.changes(world, given, ruled))
    core.Order.objects.bulk_update(rows, ["given", "ruled", "summary", "desk_summary", "rulings"])


def up_to_date(told: Sequence[Fact]) -> list[Fact]:
    """Puts today's names on the owners of whatever a reader found or noticed."""
    found = [clue for fact in told if isinstance(fact, Tried) for clue in fact.found]
    found += [fact.culprit for fact in told if isinstance(fact, Noticed) and fact.culprit]
    names = characters.names_of({int(clue.owner) for clue in found if clue.owner})

    def current(fact: Fact) -> Fact:
        if isinstance(fact, Tried):
            return replace(fact, found=tuple(clues.renamed(clue, names) for clue in fact.found))
        if isinstance(fact, Noticed) and fact.culprit:
            return replace(fact, culprit=clues.renamed(fact.culprit, names))
        return fact

    return list(map(current, told))
