"""A character's Backing, as they see it."""

from collections.abc import Iterator

from influence.cycles.seam import Person
from influence.rulesets.backing.rules.state import RULESET, Backing, Loan, Request, Standing
from influence.text.marks import mention
from influence.text.screens import Block, Table, Text, bullet, hint
from influence.text.words import listed


@RULESET.sheet
def sheet(turn: Backing, person: Person) -> Iterator[Block]:
    standings = [each for each in turn.all(Standing, person) if each.backing or each.history]
    if not standings and person != turn.actor:
        rate = mention(f"+influence/staff rate {turn.name(person)}/<organisation> <0-5>")
        yield Text(f"No organisation backs {turn.name(person)}. To change that: {rate}")
    elif not standings:
        yield Text("No organisation backs you. A storyteller sets that.")
    else:
        limits = f"Most dots ({' / '.join(turn.rules.rarities)})"
        rows = [(s.organisation, str(s.backing), str(s.history), _most(turn, s)) for s in standings]
        yield Table(("Organisation", "Backing", "History", limits), rows)
    for standing in standings:
        if standing.refused:
            yield bullet(
                f"{standing.organisation} has refused {listed(standing.refused)} this week.", "warn"
            )
    for loan in turn.all(Loan, person):
        late = loan.due is not None and loan.due <= turn.now
        due = (
            f", {'overdue since' if late else 'due back at'} {turn.moment(loan.due)}"
            if loan.due
            else ""
        )
        yield bullet(f"Loan {loan.number}: {loan}{due}", "warn" if late else "plain")
    for request in turn.all(Request, person):
        yield bullet(f"Waiting for a storyteller: {request}")
    for standing in [each for each in standings if each.backing and person == turn.actor][:1]:
        ask = f"+influence/add requisition {standing.organisation}/<background> <dots>: <purpose>"
        yield hint(f"History falls by your Backing each week. To ask: {mention(ask)}")


def _most(turn: Backing, standing: Standing) -> str:
    if not standing.backing:
        return "none"
    return " / ".join(str(each.most[standing.backing - 1]) for each in turn.rules.rarities.values())
