"""The assets that are out of action, across the city, for a storyteller."""

from dataclasses import dataclass, replace
from datetime import datetime

from django.db import transaction

from influence.audit import services as audit
from influence.core.actor import Actor
from influence.cycles.results import unpack
from influence.cycles.windows.models import Cycle, Result
from influence.cycles.windows.recusal import visibility
from influence.cycles.windows.recusal.visibility import Visibility
from influence.cycles.windows.services import cycles
from influence.rulesets.v20.models import Harm
from influence.rulesets.v20.rules import lasting
from influence.rulesets.v20.services import loading


@dataclass(frozen=True)
class Outage:
    """A destroyed asset's `ends` is when its slot reopens."""

    owner: str
    asset: str
    destroyed: bool
    starts: datetime
    ends: datetime
    cycle: int | None  # None if it came of a scene, or of staff's hand
    state: str | None

    @property
    def is_draft(self) -> bool:
        return self.state == Cycle.State.DRAFT


@transaction.atomic
def current(actor: Actor) -> list[Outage]:
    """Soonest back first, with those that a draft would put out."""
    desk = visibility.of(actor)
    audit.record(actor, "read", "read which assets are out of action")
    rows = Harm.objects.filter(reversed=False, ends__gt=actor.now)
    columns = ("character__name", "asset__db_key", "destroyed", "starts", "ends", "cycle_id")
    found = [Outage(*row) for row in rows.values_list(*columns, "cycle__state")]
    for cycle in cycles.unpublished():
        if cycle.is_rolled:
            desk.note_peek(cycle.number)
    shown = _in_sight(desk, found) if desk.is_involved else found
    return sorted(shown, key=lambda each: (each.ends, each.owner, each.asset))


def _in_sight(desk: Visibility, found: list[Outage]) -> list[Outage]:
    """Keeps only the harm done by orders that this storyteller may see."""
    recent = {each.cycle for each in found if each.cycle}
    hidden = desk.hidden_orders(recent).hidden
    rows = Result.objects.filter(order__cycle__in=recent).exclude(effects="")
    told = {
        (cycle, *effect)
        for pk, cycle, effects in rows.values_list("pk", "order__cycle", "effects")
        if pk not in hidden
        for effect in unpack(effects)
    }
    shown = []
    for each in found:
        subject, harm = f"{each.owner}/{each.asset}", "destroyed" if each.destroyed else "disabled"
        if each.cycle is None or (each.cycle, harm, subject) in told:
            shown.append(each)
        elif (each.cycle, "disabled", subject) in told:
            ends = lasting.harm_ends("disabled", each.starts, loading.rules())
            shown.append(replace(each, destroyed=False, ends=ends))
    return [each for each in shown if each.ends > desk.actor.now]
