"""What is granted: loans, which come back or are lost, and things that are used up."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta

from influence.cycles.seam import Person, Record, Row
from influence.errors import Refusal
from influence.rulesets.backing.rules import catalogue
from influence.rulesets.backing.rules.state import RULESET, Backing, Loan, Request
from influence.text.marks import mention
from influence.text.words import listed


class LoanDue(Record):
    identity = ("character", "number")
    character: Person
    number: int


def grant(turn: Backing, request: Request) -> Iterator[Row]:
    who, background = request.character, catalogue.backgrounds(turn)[request.background]
    yield from (Row("You get", text) for text in background.dots[request.dots - 1 : request.dots])
    if background.loan:
        serial = turn.number(who, "loan", taken=lambda n: turn.get(Loan, who, n))
        due = turn.after(
            timedelta(days=turn.rules.loan_days), LoanDue(character=who, number=serial)
        )
        turn.put(
            Loan(
                character=who,
                number=serial,
                organisation=request.organisation,
                what=request.what,
                dots=request.dots,
                due=due,
            )
        )
        yield Row("Loan", f"Number {serial}, due back at {turn.moment(due)}")
    granted = f"{turn.name(who)} is granted {request}."
    # A lent thing has to be described before it can be played. A purchase or a lesson does not.
    if background.loan and request.dots > len(background.dots):
        brief = f"{granted} What arrives?\n{request.purpose}".strip()
        turn.narrate(who, f"What arrives: {request}", brief)
    else:
        turn.tell_staff(f"{granted} {request.purpose}".strip(), who)


@RULESET.verb("return")
def give_back(turn: Backing, *, loan: Loan) -> None:
    """+influence/add return <loan>

    Gives a loan back. Your history stays as it is.

    Example: +influence/add return 1
    """
    _end(turn, loan)
    turn.tell(turn.actor, f"Returned: {loan}")


@RULESET.verb("lost")
def report_lost(turn: Backing, *, loan: Loan) -> None:
    """+influence/add lost <loan>[: <what happened>]

    Owns up to losing or ruining a loan. Its dots are added to your history.

    Example: +influence/add lost 1: It went down with the barge.
    """
    lose(turn, loan)
    turn.tell_staff(f"{turn.name(turn.actor)} has lost {loan}. {turn.text}".strip(), turn.actor)


@RULESET.on(LoanDue)
def remind(turn: Backing, due: LoanDue) -> None:
    if loan := turn.get(Loan, due.character, due.number):
        how = Row("To return it", mention(f"+influence/add return {loan.number}"))
        turn.tell(loan.character, f"Due back: {loan}", how)
        turn.tell_staff(
            f"{turn.name(loan.character)}'s loan {loan.number} ({loan}) is overdue.", loan.character
        )


@RULESET.imported
def set_reminders(turn: Backing) -> None:
    for loan in turn.all(Loan):
        timed = turn.waiting(LoanDue, loan.character, loan.number)
        if loan.due and loan.due > turn.now and not timed:
            turn.after(loan.due, LoanDue(character=loan.character, number=loan.number))


def find(turn: Backing, person: Person, wanted: int) -> Loan:
    held = turn.all(Loan, person)
    for loan in held:
        if loan.number == wanted:
            return loan
    have = f"Out now: {listed(str(loan.number) for loan in held)}." if held else "None is out."
    raise Refusal(f"{turn.name(person)} has no loan {wanted}. {have}")


def lose(turn: Backing, loan: Loan) -> None:
    _end(turn, loan)
    standing = catalogue.standing(turn, loan.character, loan.organisation)
    history = turn.put(replace(standing, history=standing.history + loan.dots)).history
    row = Row("History", f"{history} with {loan.organisation} (was {standing.history})", "warn")
    turn.tell(loan.character, f"Lost: {loan}", row, prose=turn.text)


def _end(turn: Backing, loan: Loan) -> None:
    turn.drop(loan)
    turn.retire(loan.character, "loan", loan.number)
    turn.cancel(LoanDue(character=loan.character, number=loan.number))
