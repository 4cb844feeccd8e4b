"""How rare a thing is: looking it up, asking a storyteller, and filing the answer."""

from collections.abc import Iterator

from influence.cycles.seam import Conflict, Person, Record, Row
from influence.errors import Refusal
from influence.rulesets.backing.rules import attempts, catalogue
from influence.rulesets.backing.rules.state import RULESET, Backing, Loan, Request, Ruling, Standing
from influence.text.names import fold


class RarityCall(Record):
    identity = ("organisation", "what")
    organisation: str
    what: str


def on_file(turn: Backing, where: str, what: str) -> str | None:
    """ "Resources:a horse" is as rare as Resources, unless it has a rarity of its own.

    A background that must be qualified has none to pass on: each Mentor is a separate question.
    """
    background = what.partition(":")[0]
    inherits = not catalogue.backgrounds(turn)[background].of
    return _filed(turn, where, what) or (_filed(turn, where, background) if inherits else None)


def _filed(turn: Backing, where: str, what: str) -> str | None:
    ruling = turn.get(Ruling, where, what)
    if ruling and ruling.rarity in turn.rules.rarities:
        return ruling.rarity
    charter = turn.rules.organisations.get(where)
    chartered = charter.rarities.items() if charter else ()
    return {fold(name): rarity for name, rarity in chartered}.get(fold(what))


def file(turn: Backing, where: str, what: str, rarity: str) -> None:
    """Records the rarity, and rolls the requests that were waiting for it."""
    turn.put(Ruling(organisation=where, what=what, rarity=rarity))
    turn.say(f"{where}/{what} is {rarity} from now on.")
    for request in _settled_by(turn, where, what):
        turn.drop(request)
        turn.cancel(RarityCall(organisation=where, what=request.what))
        try:
            attempts.check(turn, request, rarity)
        except Refusal as refusal:
            why = Row("Why", refusal.message, "warn")
            turn.tell(request.character, f"Not asked: {request}", why)
        else:
            attempts.make(turn, request, rarity)


def ask(turn: Backing, where: str, what: str) -> None:
    """Keeps one question on the desk for as long as any request waits for this rarity."""
    call, waiting = RarityCall(organisation=where, what=what), waiting_on(turn, where, what)
    if not waiting:
        turn.cancel(call)
        return
    wishes = (
        f"{turn.name(r.character)} wants {r.dots}: {r.purpose or 'no reason given'}"
        for r in waiting
    )
    question = "\n".join([f"How rare is {what} in {where}?", *wishes])
    turn.ask_staff(call, question, list(turn.rules.rarities), concerns=affected(turn, where, what))


def waiting_on(turn: Backing, where: str, what: str) -> list[Request]:
    return [r for r in turn.all(Request) if (r.organisation, fold(r.what)) == (where, fold(what))]


def _settled_by(turn: Backing, where: str, what: str) -> list[Request]:
    """The requests for this thing, and those for a qualified one that takes its rarity."""
    return [
        request
        for request in turn.all(Request)
        if request.organisation == where
        and fold(what) in map(fold, (request.what, request.background))
    ]


def affected(turn: Backing, where: str, what: str) -> list[Person]:
    """A rarity sets the price for all whom the organisation backs, not only for those who ask."""
    asking = (request.character for request in waiting_on(turn, where, what))
    backed = (s.character for s in turn.all(Standing) if s.organisation == where and s.backing)
    return list(dict.fromkeys((*asking, *backed)))


@RULESET.on(RarityCall)
def answered(turn: Backing, call: RarityCall) -> None:
    file(turn, call.organisation, call.what, turn.text)


@RULESET.concerned
def _concerned_now(turn: Backing, subject: Record) -> list[Person]:
    if isinstance(subject, RarityCall | Ruling):
        return affected(turn, subject.organisation, subject.what)
    return []


@RULESET.conflicts
def _competing(turn: Backing) -> Iterator[Conflict]:
    """No one moves against another in these rules, so this lists what is out on loan."""
    for loan in turn.all(Loan):
        how = f"holds {loan.what} {loan.dots} on loan"
        yield Conflict(turn.name(loan.character), loan.organisation, how, [loan.character])
