"""Proposing a group, filling in its sheet, and having it approved."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from influence.core import limits
from influence.errors import Refusal
from influence.rulesets.groups.rules import groups, members
from influence.rulesets.groups.rules.events import Amendment, Charter
from influence.rulesets.groups.rules.merits import rated, with_dots
from influence.rulesets.groups.rules.state import (
    ATTRIBUTES,
    NEEDED_DETAILS,
    RULESET,
    VENUE_OF,
    Group,
    Groups,
    Member,
)
from influence.text import names
from influence.text.arguments import number_between
from influence.text.marks import mention
from influence.text.screens import hint
from influence.text.words import article, listed

_FIRST_RITES = [1, 2, 3]
_LONGEST_DETAIL = 1000


@RULESET.verb("found", able=groups.is_unattached)
def found(turn: Groups, *, name: str, sort: str, secret: bool = False, **ratings: int) -> None:
    """+influence/add found <name> <type> power <n> finesse <n> resistance <n> [secret][: <concept>]

    Proposes a cult, coterie, colony, pack or krewe. Fill in its sheet, invite the others, and
    submit it. Until it is approved you can give this again, to change it. Other players hear of it
    unless it is secret.

    Example: +influence/add found Ash Choir coterie power 3 finesse 4 resistance 2: Exiles.
    """
    earlier, rules = groups.of(turn, turn.actor), turn.rules.founding
    if earlier and not earlier.proposed:
        raise Refusal(f"You are in {earlier.name}, and can be in only one group. Leave it first.")
    for rating, dots in ratings.items():
        number_between(str(dots), rating, 1, rules.most_in_an_attribute)
    fields: dict[str, Any] = {
        "name": groups.checked_name(name),
        "type": sort,
        "secret": secret,
        **ratings,
    }
    total, wanted = sum(ratings.values()), len(ATTRIBUTES) + rules.attribute_dots
    if total != wanted:
        raise Refusal(f"The three attributes must add up to {wanted}, not {total}. Change one.")
    if earlier:
        groups.require_leader(turn, earlier)
        members.reopen(turn, earlier)
        group = replace(earlier, **fields)
    else:
        group = Group(id=groups.new_id(turn), esotery=rules.esotery, proposed=True, **fields)
        group = replace(group, members=(turn.actor,))
        turn.put(Member(character=turn.actor, group=group.id, rank=group.esotery))
    members.require_venue(turn, group, turn.actor)
    concept = {"concept": checked_detail(turn, "concept")} if turn.text else {}
    group = turn.put(replace(group, details=group.details | concept))
    turn.say(
        f"You propose {outline(group)}.",
        hint(f"{mention('+influence')} shows what it still needs."),
    )


@groups.order("detail", leaders=True, proposed=True)
def detail(turn: Groups, group: Group, *, field: str) -> None:
    """+influence/add detail <field>: <text>

    Writes a line of the group's sheet. The fields are concept, territory, doctrine 1 to 3,
    aspiration, virtue, creed, initiation, totem, regalia and notes. Once the group is founded, a
    storyteller must agree.

    Example: +influence/add detail doctrine 1: No one hunts alone.
    """
    text = checked_detail(turn, field)
    if group.proposed:
        members.reopen(turn, group)
        groups.change(turn, group, details=group.details | {field: text})
        turn.say(f"{field.title()} is written.")
    else:
        question = f"may its {field} change?\nFrom: {group.details.get(field, '-')}\nTo: {text}"
        event = Amendment(group=group.id, detail=field, text=text)
        groups.ask(turn, event, question, ("approve", "deny"))
        turn.say(f"The new {field} waits for a storyteller.")


def _is_proposed(turn: Groups, group: Group) -> bool:
    return group.proposed


@groups.order("merits", leaders=True, proposed=True, able=_is_proposed)
def merits(turn: Groups, group: Group, *, merit: list[str], dots: list[int]) -> None:
    """+influence/add merits <merit> <dots>[, <merit> <dots> ...]

    Chooses a proposed group's merits. One must be its home, and 0 dots removes one.

    Example: +influence/add merits Safe Place 2, Resources 3
    """
    _choose(turn, group, "merits", zip(merit, dots, strict=True))


@groups.order("rites", "rituals", leaders=True, proposed=True, able=_is_proposed)
def rites(turn: Groups, group: Group, *, rite: list[str], dots: list[int]) -> None:
    """+influence/add rites <rite> <dots>[, <rite> <dots> ...]

    Chooses a proposed group's three rites, ceremonies or powers, at 1, 2 and 3 dots. A coterie
    that takes none has more merit dots.

    Example: +influence/add rites Pangs 1, Blood Scourge 2, Deflection 3
    """
    _choose(turn, group, "rites", zip(rite, dots, strict=True))


def outline(group: Group) -> str:
    sort = article(f"{'secret ' * group.secret}{group.type}")
    ratings = ", ".join(f"{each.title()} {getattr(group, each)}" for each in ATTRIBUTES)
    return f"{group.name}, {sort}: {ratings}, Esotery {group.esotery}, Congregation {group.boxes}"


def checked_detail(turn: Groups, field: str) -> str:
    if field == "territory" and turn.rules.territories:
        return names.pick_name(turn.text, turn.rules.territories, "There is no territory")
    return limits.within(turn.text, _LONGEST_DETAIL, f"The {field}")


def lacking(turn: Groups, group: Group) -> Iterator[str]:
    rules = turn.rules.founding
    if len(members.players(turn, group)) < rules.players:
        yield (
            f"It takes {rules.players} player characters: "
            f"{mention('+influence/add invite <character>')}"
        )
    if blank := [field for field in NEEDED_DETAILS if field not in group.details]:
        yield f"Write its {listed(blank)}: {mention('+influence/add detail <field>')}"
    spent, dots = sum(group.merits.values()), _merit_dots(turn, group)
    if spent != dots:
        yield (
            f"It has {dots} merit dots, and has placed {spent}: "
            f"{mention('+influence/add merits <merit> <dots>')}"
        )
    homes = tuple(map(names.fold, rules.homes))
    if not any(names.fold(merit).startswith(homes) for merit in group.merits):
        yield f"One merit must be its home: {listed(rules.homes, 'or')}"
    if not _takes_dots(group) and sorted(group.rites.values()) != _FIRST_RITES:
        yield (
            "It takes one rite each at 1, 2 and 3 dots: "
            f"{mention('+influence/add rites <rite> <dots>')}"
        )


def submit(turn: Groups, group: Group) -> None:
    _require_ready(turn, group)
    founders = (f"{turn.name(who)} ({members.venue(turn, who)})" for who in group.members)
    lines = ["may it be founded?", outline(group), f"Founders: {listed(founders)}"]
    lines += [f"{field.title()}: {text}" for field, text in group.details.items()]
    lines += [f"Merits: {rated(group.merits)}", f"Rites: {rated(group.rites) or 'none'}"]
    groups.ask(turn, Charter(group=group.id), "\n".join(lines), ("approve", "return"))
    groups.tell(turn, group, f"{group.name} has gone to the storytellers")


@groups.on(Charter, lambda turn, event: ["approve", "return[: <what to change>]"])
def reviewed(
    turn: Groups, group: Group, event: Charter, *, approve: bool = False, returned: bool = False
) -> None:
    if returned:
        groups.tell(
            turn, group, f"A storyteller has returned {group.name} for changes", prose=turn.text
        )
        return
    _require_ready(turn, group)
    groups.require_free_name(turn, group.name)
    for who in group.members:
        members.require_venue(turn, group, who)
    groups.change(turn, group, proposed=False, takes_dots=_takes_dots(group))
    groups.tell(turn, group, f"{group.name} is founded")
    turn.say(f"{group.name} is founded.")
    if not group.secret:
        turn.news(f"There is a new {group.type}: {group.name}")


@groups.on(Amendment)
def amended(turn: Groups, group: Group, event: Amendment) -> None:
    approved = turn.text == "approve"
    if approved:
        groups.change(turn, group, details=group.details | {event.detail: event.text})
    heading = f"{group.name}'s new {event.detail} is {'approved' if approved else 'denied'}"
    groups.tell(turn, group, heading, prose=event.text)


def _require_ready(turn: Groups, group: Group) -> None:
    if faults := list(lacking(turn, group)):
        raise Refusal(f"{group.name} is not ready.", faults)


def _choose(turn: Groups, group: Group, sort: str, chosen: Iterable[tuple[str, int]]) -> None:
    if not group.proposed:
        raise Refusal(f"{group.name} is founded, so more {sort} cost experience. Use buy.")
    members.reopen(turn, group)
    held = with_dots(getattr(group, sort), chosen)
    group = groups.change(turn, group, **{sort: held})
    placed = f"{sum(group.merits.values())} of {_merit_dots(turn, group)} merit dots are placed."
    turn.say(f"{sort.title()}: {rated(held) or 'none'}. {placed}")


def _takes_dots(group: Group) -> bool:
    return VENUE_OF[group.type] == "vampire" and not group.rites


def _merit_dots(turn: Groups, group: Group) -> int:
    rules = turn.rules.founding
    return rules.merit_dots + rules.coterie_dots * group.esotery * _takes_dots(group)
