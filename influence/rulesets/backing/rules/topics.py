"""The rules of Backing, as help that shows this game's numbers."""

from collections.abc import Iterator

from influence.rulesets.backing.rules.state import RULESET, TOP, Numbers
from influence.text.marks import mention
from influence.text.screens import Block, Table
from influence.text.words import counted, listed


@RULESET.topic("start", "basics", "rules")
def start(rules: Numbers) -> Iterator[str | Block]:
    """What Backing is, and your first request."""
    yield (
        "An organisation that backs you will lend or give you things. A storyteller sets your "
        f"Backing and your {listed(rules.pool)}, and {mention('+influence')} shows them."
    )
    yield (
        f"Ask with {mention('+influence/add requisition <background> <dots>: <purpose>')}, or "
        f"see the chances first with {mention('+influence/odds requisition <background> <dots>')}."
    )
    yield "Each request adds to your history there, which makes the next one harder for a time."


@RULESET.topic("difficulty", "history", "rarity")
def difficulty(rules: Numbers) -> Iterator[str | Block]:
    """How a requisition's difficulty is made, and what it adds to your history."""
    yield (
        f"You roll {' + '.join(rules.pool)}. Each {rules.target} or more is a success, a 10 is "
        "two, and your Backing adds that many more. The request is granted if they reach its "
        "dots, times the rarity's multiplier, plus your history."
    )
    yield Table(
        ("Rarity", "Multiplier", f"Most dots, at Backing 1 to {TOP}"),
        [(name, f"x{r.multiplier}", _by_rating(r.most)) for name, r in rules.rarities.items()],
    )
    yield Table(
        (f"History, for 1 to {TOP} dots", "If granted", "If refused"),
        [
            (name, _by_rating(r.granted), _by_rating(r.refused))
            for name, r in rules.rarities.items()
        ],
    )
    yield (
        "History falls by your Backing as each week ends. After a refusal you cannot ask there "
        "for the same background until then."
    )


@RULESET.topic("backgrounds", "loans")
def backgrounds(rules: Numbers) -> Iterator[str | Block]:
    """What can be asked for, and what must be given back."""
    yield Table(
        ("Background", "Is"),
        [
            (f"{name}:<{terms.of}>" if terms.of else name, "a loan" if terms.loan else "used up")
            for name, terms in rules.backgrounds.items()
        ],
    )
    yield (
        f"A loan is due back in {counted(rules.loan_days, 'day')}. Losing it adds its dots to your "
        "history. Storytellers may have added other backgrounds."
    )


def _by_rating(numbers: tuple[int, ...]) -> str:
    return " ".join(map(str, numbers))
