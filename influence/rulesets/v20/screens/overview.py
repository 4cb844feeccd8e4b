"""The city at a glance."""

from collections.abc import Iterator, Sequence

from influence.core import config
from influence.rulesets.v20.rules.sway import Holding
from influence.rulesets.v20.services.overview import Holder, Overview
from influence.text import times
from influence.text.marks import mention
from influence.text.screens import GAP, Block, Heading, Screen, Table, Text, hint
from influence.text.words import listed

MOST_HOLDERS = 5  # of each area, when the whole city is shown
_MOST_ROWS = 30


def overview(shown: Overview) -> Screen:
    blocks: list[Block] = [
        Text("No one holds anything there." if shown.area else "No one holds anything yet.")
    ]
    if shown.holders:
        blocks = [one_area(shown) if shown.area else _every_area(shown)]
    blocks += [*out_of_action(shown), *_projects(shown), GAP, hint(legend(shown))]
    if not shown.area:
        blocks.append(hint(f"For each holder's assets: {mention('+cycle/city <area>')}"))
    return Screen(blocks, shown.area or "The city at a glance")


def legend(shown: Overview) -> str:
    said = (
        "Strength is the levels of someone's contacts and allies in action there, plus their "
        "Influence if the area is theirs."
    )
    if shown.is_partial:
        return (
            f"{said} You also play, so this leaves out history, and harm that is hidden from you."
        )
    return (
        f"{said} Changes are since the deadline of cycle {shown.cycles[0]}."
        if shown.cycles
        else said
    )


def one_area(shown: Overview) -> Table:
    rows = [
        (_name(each), _holding(each.now), *map(str, (*each.before, each.now.strength)))
        for each in shown.holders[shown.area]
    ]
    return Table(("Who", "Holds", *(f"@{number}" for number in shown.cycles), "Now"), rows)


def out_of_action(shown: Overview) -> Iterator[Block]:
    rows = [
        (
            f"{each.owner}/{each.asset}",
            "Destroyed; slot shut" if each.destroyed else "Disabled",
            times.final_day(each.ends, config.zone()),
        )
        for each in shown.out_of_action
    ]
    if rows:
        yield from (Heading("Out of action"), Table(("Asset", "State", "Until"), rows[:_MOST_ROWS]))
    if len(rows) > _MOST_ROWS:
        yield Text(f"And {len(rows) - _MOST_ROWS} more.")


def _projects(shown: Overview) -> Iterator[Block]:
    rows = [
        (
            each.label,
            f"{each.totals[-1]} of {each.needed}",
            ", ".join(map(str, each.totals[:-1])),
            listed(each.rivals),
        )
        for each in shown.races
    ]
    if rows:
        yield Heading("Projects under way")
        yield Table(("Project", "Stands at", "Before", "Rivals"), rows[:_MOST_ROWS])
    if len(rows) > _MOST_ROWS:
        yield Text(f"And {len(rows) - _MOST_ROWS} more: {mention('+project')}")


def _every_area(shown: Overview) -> Table:
    return Table(("Area", "Strength"), [(a, _leaders(same)) for a, same in shown.holders.items()])


def _leaders(holders: Sequence[Holder]) -> str:
    said = [
        f"{_name(each)} {each.now.strength}" + f" ({each.change:+})" * bool(each.change)
        for each in holders[:MOST_HOLDERS]
    ]
    rest = len(holders[MOST_HOLDERS:])
    return ", ".join(said + [f"and {rest} more"] * bool(rest))


def _name(holder: Holder) -> str:
    return holder.name + " (secret)" * holder.secret


def _holding(held: Holding) -> str:
    parts = [f"Influence {held.influence}"] * bool(held.influence)
    parts += [f"{asset.name} ({asset.kind} {asset.level})" for asset in held.in_action]
    parts += [f"{asset.name} ({asset.kind} {asset.level}, out)" for asset in held.out]
    return ", ".join(parts) or "Nothing now"
