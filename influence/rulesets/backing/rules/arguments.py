"""The kinds of the verbs' arguments, and what each may be chosen from."""

from influence.cycles.seam.arguments import Choice, Number, Tick, Words
from influence.rulesets.backing.rules import catalogue
from influence.rulesets.backing.rules.state import (
    RULESET,
    TOP,
    Background,
    Backing,
    Loan,
    Organisation,
    Request,
)


def _loans(turn: Backing) -> dict[str, str]:
    return {str(each.number): str(each) for each in turn.all(Loan, turn.actor)}


def _added(turn: Backing) -> list[str]:
    return [each.name for each in turn.all(Organisation)] + [
        each.name for each in turn.all(Background)
    ]


RULESET.arguments(
    {
        "loan": Choice(_loans),
        "request": Choice(lambda turn: map(str, turn.all(Request, turn.actor))),
        "staff: organisation": Choice(catalogue.organisations),
        "staff overview: organisation": Choice(catalogue.organisations, blank="List them all"),
        "staff: background": Choice(catalogue.backgrounds_by_name),
        "staff: loan": Number(1, label="Their loan's number"),
        "staff background: loan": Tick("It is a loan, and is not used up"),
        "of what": Words("Of what", "if it needs saying, as for a Mentor"),
        "0-5": Number(0, TOP, "Backing"),
        "number": Number(0, label="History"),
        "dice": Number(-20, 20, "Dice to add or take"),
        "common|uncommon|rare": Choice(label="Rarity"),
        "organisation or background": Choice(_added),
    }
)
