"""Projects, and what characters share."""

from collections.abc import Iterator, Sequence

from influence.cycles.windows.screens.desk import plot_notes
from influence.cycles.windows.screens.paging import page_of
from influence.cycles.windows.services.items import Item
from influence.rulesets.v20.project_models import Pact
from influence.rulesets.v20.rules.world import Target
from influence.rulesets.v20.services import partners
from influence.rulesets.v20.services.progress import Standing
from influence.rulesets.v20.services.projects import Seen
from influence.text.marks import mention
from influence.text.screens import (
    GAP,
    Block,
    Cell,
    Fields,
    Heading,
    Quote,
    Screen,
    Table,
    Text,
    hint,
)
from influence.text.words import listed

_MOST_NAMED = 12
_CYCLES_SHOWN = 12
_PACT_STATES = {
    "offered": "offered, and not yet accepted",
    "agreed": "agreed, and awaiting a storyteller's leave",
    "allowed": "in force",
    "ended": "ended",
}


def listing(seen: Sequence[Seen], page: int) -> Screen:
    if not seen:
        how = mention("+project/propose <name>=<what you are after>")
        return Screen([Text("You know of no projects."), hint(f"Propose one: {how}")], "Projects")
    shown, more = page_of(seen, page, "+project")
    table = Table(("Project", "Progress", "You"), [(s.label, s.progress, _part(s)) for s in shown])
    next_step = hint(f"To read one: {mention(f'+project {shown[0].label}')}")
    return Screen([table, *more, GAP, next_step], "Projects")


def one(seen: Seen) -> Screen:
    return Screen([*details(seen), *_next_step(seen)], f"Project: {seen.label}")


def details(seen: Seen) -> Iterator[Block]:
    history = list(seen.history.items())[-_CYCLES_SHOWN:]
    veiled = seen.whole and seen.whole.project.veiled and seen.whole.progress()
    rows: list[tuple[str, Cell]] = [
        ("Progress", seen.progress),
        ("So far", ", ".join(f"{total} {_when(cycle)}" for cycle, total in history)),
        ("Its team reads", veiled or ""),
        ("Partners", listed(seen.partners)),
        ("Rivals", listed(seen.rivals)),
        ("You", _part(seen)),
    ]
    yield Fields([row for row in rows if row[1]])
    if seen.text:
        yield Quote(seen.text)
    if seen.plot_notes:
        yield from (Heading("Plot notes"), *plot_notes(seen.plot_notes))


def beside_an_order(standing: Standing) -> list[Block]:
    blocks: list[Block] = [Heading(f"Project {standing.label}: {standing.progress(exact=True)}")]
    return [*blocks, Quote(standing.project.text)] if standing.project.text else blocks


def waiting(
    proposed: Sequence[Standing], agreed: Sequence[Pact], loans: Sequence[Item]
) -> list[str]:
    kinds = (
        (f"Proposed, for {mention('+project/start')}", [each.label for each in proposed]),
        (f"To be shared, for {mention('+cycle/allow')}", [partners.label(p) for p in agreed]),
        ("Lent, for the ruling allow or void", [item.address for item in loans]),
    )
    return [f"{what}: {listed(some[:_MOST_NAMED])}." for what, some in kinds if some]


def pact_told(pact: Pact) -> str:
    return f"Sharing {partners.label(pact)} with {pact.taker.name} is {_PACT_STATES[pact.state]}."


def pacts(reader: int, shared: Sequence[Pact], offers: Sequence[Target]) -> Screen:
    blocks: list[Block] = []
    for pact in shared:
        blocks.append(Text(pact_told(pact)))
        if (pact.state, pact.taker_id) == (Pact.State.OFFERED, reader):
            blocks.append(hint(f"To agree: {mention(f'+influence/accept {partners.label(pact)}')}"))
    for helper in offers:
        how = mention(f"+influence/accept {helper.label}=<order's number>")
        blocks += [Text(f"{helper.label} offers to help an order of yours."), hint(how)]
    if not blocks:
        ways = map(mention, ("+influence/lend", "+assets/share", "+project/share"))
        blocks = [Text("You share nothing."), hint(f"See {listed(ways, 'or')}.")]
    return Screen(blocks, "Working together")


def for_leave(shared: Sequence[Pact]) -> Screen:
    rows = [(partners.label(p), p.taker.name, _PACT_STATES[p.state]) for p in shared]
    how = hint(f"To give leave: {mention('+cycle/allow <owner>/<name>=<character>')}")
    blocks: list[Block] = [Table(("What", "With", "It is"), rows), GAP, how]
    return Screen(blocks if rows else [Text("Nothing is shared.")], "Shared assets and projects")


def _when(cycle: int) -> str:
    return f"after cycle {cycle}" if cycle else "at the start"


def _part(seen: Seen) -> str:
    return listed(["work for it"] * seen.on_team + ["may oppose it"] * seen.is_rival)


def _next_step(seen: Seen) -> list[Block]:
    if seen.whole and seen.whole.state == "proposed":
        return [GAP, hint(f"To start it: {mention(f'+project/start {seen.label}=<successes>')}")]
    if not (seen.underway and (seen.on_team or seen.is_rival)):
        return []
    switch = "+project/work" if seen.on_team else "+project/oppose"
    return [GAP, hint(f"Put an order to it: {mention(f'{switch} {seen.name}=<asset>')}")]
