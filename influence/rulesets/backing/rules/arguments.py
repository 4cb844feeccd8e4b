"""The kinds of the verbs' arguments, and what each may be chosen from."""

from dataclasses import replace

from influence.cycles.seam.arguments import Choice, Number, Tick, Words, as_typed
from influence.rulesets.backing.rules import catalogue, loans
from influence.rulesets.backing.rules.state import (
    RULESET,
    TOP,
    Background,
    Backing,
    Loan,
    Organisation,
    Request,
)
from influence.text.arguments import number


def _loans(turn: Backing) -> dict[str, str]:
    return {str(each.number): str(each) for each in turn.all(Loan, turn.actor)}


def _added(turn: Backing) -> list[str]:
    return [each.name for each in turn.all(Organisation)] + [
        each.name for each in turn.all(Background)
    ]


def _own_loan(turn: Backing, typed: str) -> Loan:
    return loans.find(turn, turn.actor, number(typed, "the loan"))


_ANY_ORGANISATION = Choice(catalogue.organisations, read=catalogue.organisation)

RULESET.arguments(
    {
        "organisation": Choice(catalogue.backers, read=catalogue.own_organisation),
        "background": Choice(catalogue.backgrounds_by_name, read=catalogue.spelled),
        "of what": Words("Of what", "if it needs saying, as for a Mentor"),
        "dots": Number(1, TOP),
        "loan": Choice(_loans, read=_own_loan),
        "request": Choice(lambda turn: map(str, turn.all(Request, turn.actor)), read=as_typed),
        "staff: organisation": _ANY_ORGANISATION,
        "staff overview: organisation": replace(_ANY_ORGANISATION, blank="List them all"),
        "staff: loan": Number(1, label="Their loan's number"),
        "staff background: loan": Tick("It is a loan, and is not used up"),
        "0-5": Number(0, TOP, "Backing", key="backing"),
        "number": Number(0, 10_000, "History"),
        "dice": Number(-20, 20, "Dice to add or take"),
        "common|uncommon|rare": Choice(
            lambda turn: list(turn.rules.rarities), "Rarity", key="rarity"
        ),
        "organisation or background": Choice(_added, key="name", read=as_typed),
    }
)
