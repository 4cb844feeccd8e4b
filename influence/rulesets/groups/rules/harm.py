"""Damage, healing, schism, and holding a group together by force."""

from dataclasses import replace
from datetime import datetime, timedelta

from influence.cycles.seam import Row
from influence.errors import Refusal
from influence.rulesets.groups.rules import conditions, groups
from influence.rulesets.groups.rules.events import Bleeding, Crisis, Ending, Mending, Thaw
from influence.rulesets.groups.rules.state import (
    COUP,
    DIMINISHED,
    HERESY,
    SHAKEN_FAITH,
    Attribute,
    Group,
    Groups,
    Loss,
)
from influence.rulesets.groups.rules.track import AGGRAVATED, BASHING, FROZEN, LETHAL, Track
from influence.text.marks import mention
from influence.text.screens import Tone

_DAY = timedelta(days=1)
_WAYS_OUT: dict[str, tuple[Attribute, str]] = {
    "purge": ("power", "Notoriety"),
    "resolve": ("finesse", "Leveraged"),
    "splinter": ("resistance", DIMINISHED),
}
HOW_TO_END = f"A leader ends it with {mention('+influence/add schism purge')}, resolve or splinter."


def congregation(group: Group) -> Row:
    tone: Tone = "warn" if group.track.filled else "plain"
    return Row("Congregation", group.track.drawn(group.boxes), tone)


def is_split(group: Group) -> bool:
    return group.track.last_box(group.boxes) in (LETHAL, AGGRAVATED)


def grace_ends(turn: Groups, since: datetime) -> datetime:
    return since + turn.rules.schism_grace_days * _DAY


def is_barred(turn: Groups, group: Group) -> bool:
    since = group.schism_since
    return since is not None and is_split(group) and turn.now >= grace_ends(turn, since)


def require_able(turn: Groups, group: Group) -> None:
    if is_barred(turn, group):
        raise Refusal(f"{group.name} cannot act while its schism lasts. {HOW_TO_END}")


def hurt(turn: Groups, group: Group, kind: str, points: int, why: str) -> None:
    before = groups.by_id(turn, group.id)
    group = groups.change(turn, group, track=before.track.hurt(kind, points, before.boxes))
    heading = f"{group.name} takes {points} {kind}"
    groups.tell(turn, group, heading, Row("From", why), congregation(group))
    if group.track.last_box(group.boxes) == BASHING != before.track.last_box(group.boxes):
        conditions.inflict(turn, group, SHAKEN_FAITH)
    if group.track.aggravated == group.boxes > before.track.aggravated:
        question = "its Congregation is full of aggravated damage. Does it disband?"
        groups.ask(turn, Ending(group=group.id), question, ("disband", "spare"))
    settle(turn, group)


def heal(turn: Groups, group: Group, kind: str, points: int) -> None:
    healed = groups.change(turn, group, track=group.track.healed(kind, points))
    heading = f"{group.name} heals {group.track.filled - healed.track.filled} {kind}"
    groups.tell(turn, group, heading, congregation(healed))
    settle(turn, group)


def settle(turn: Groups, group: Group) -> None:
    """Brings the schism and the healing timer into line with the track."""
    group = groups.by_id(turn, group.id)
    if is_split(group) and not group.schism_since:
        _begin_schism(turn, group)
    elif group.schism_since and group.track.filled < group.boxes:
        groups.change(turn, group, schism_since=None, bleeding_skipped=0)
        turn.cancel(Bleeding(group=group.id))
        turn.cancel(Ending(group=group.id))
        turn.cancel(Crisis(group=group.id, cause="schism"))
        groups.tell(turn, group, f"The schism in {group.name} is over")
    kind = None if is_split(group) else group.track.next_to_heal
    if kind != group.mending:
        groups.change(turn, group, mending=kind)
        turn.cancel(Mending(group=group.id))
        if kind:
            turn.after(getattr(turn.rules.healing_days, kind) * _DAY, Mending(group=group.id))


def _is_divided(turn: Groups, group: Group) -> bool:
    return bool(group.schism_since) or HERESY in group.conditions or COUP in group.conditions


@groups.order("schism", leaders=True, able=_is_divided)
def schism(turn: Groups, group: Group, *, way: str) -> None:
    """+influence/add schism purge|resolve|splinter

    Ends a schism or a Heresy, clears all damage, and suspends a dot for a chronicle. A purge costs
    Power, brings Notoriety, and also ends a coup. To resolve costs Finesse and brings Leveraged.
    To splinter costs Resistance and brings Diminished.

    Example: +influence/add schism splinter
    """
    attribute, price = _WAYS_OUT[way]
    ends = (HERESY, COUP) if way == "purge" else (HERESY,)
    if not group.schism_since and group.conditions.keys().isdisjoint(ends):
        raise Refusal(f"{group.name} is not in schism. Its damage heals with time.")
    if not group.dots(attribute) and any(group.dots(each) for each, _ in _WAYS_OUT.values()):
        raise Refusal(f"{group.name} has no {attribute.title()} left to lose. Choose another way.")
    loss = Loss(attribute=attribute, until=turn.now + turn.rules.chronicle_days * _DAY)
    losses = (*group.losses, loss)
    group = groups.change(turn, group, track=Track(), losses=losses)
    cost = Row(attribute.title(), f"{group.dots(attribute)}, until {turn.moment(loss.until)}")
    groups.tell(turn, group, f"{group.name} chooses to {way}", cost, congregation(group))
    settle(turn, group)
    for name in ends:
        conditions.resolve(turn, group, name, f"The group chose to {way}.")
    conditions.inflict(turn, group, price)


@groups.on(Mending)
def mend(turn: Groups, group: Group, event: Mending) -> None:
    if kind := group.track.next_to_heal:
        heal(turn, groups.change(turn, group, mending=None), kind, 1)


@groups.on(Bleeding)
def bleed(turn: Groups, group: Group, event: Bleeding) -> None:
    turn.after(_DAY, event)
    if group.track.last_box(group.boxes) == FROZEN:
        groups.change(turn, group, bleeding_skipped=group.bleeding_skipped + 1)
    elif is_split(group) and group.track.aggravated < group.boxes:
        hurt(turn, group, AGGRAVATED, 1, "Another day of schism.")


@groups.on(Thaw)
def thaw(turn: Groups, group: Group, event: Thaw) -> None:
    owed, track = group.bleeding_skipped, replace(group.track, frozen=0)
    group = groups.change(turn, group, track=track, held=False, bleeding_skipped=0)
    groups.tell(turn, group, f"The power that held {group.name} has ended", congregation(group))
    conditions.inflict(turn, group, DIMINISHED)
    if owed and is_split(group):
        hurt(turn, group, AGGRAVATED, owed, "The days of schism that were held back.")
    settle(turn, group)


def _begin_schism(turn: Groups, group: Group) -> None:
    groups.change(turn, group, schism_since=turn.now)
    deadline = grace_ends(turn, turn.now)
    turn.after(deadline + _DAY, Bleeding(group=group.id))
    danger = f"After {turn.moment(deadline)} it cannot act, and takes 1 aggravated a day."
    rows = Row("Danger", danger, "bad"), Row("Way out", "A leader purges, resolves or splinters.")
    groups.tell(turn, group, f"{group.name} is in schism", *rows)
    question = "it is in schism. Does that bring a Condition too?"
    event = Crisis(group=group.id, cause="schism")
    groups.ask(turn, event, question, ("coup", "heresy", "neither"))
