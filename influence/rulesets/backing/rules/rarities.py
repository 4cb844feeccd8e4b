"""How rare a thing is: looking it up, asking a storyteller, and filing the answer."""

from influence.cycles.seam import Person, Record, Row
from influence.errors import Refusal
from influence.rulesets.backing.rules import attempts
from influence.rulesets.backing.rules.state import RULESET, Backing, Request, Ruling, Standing
from influence.text.names import fold


class RarityCall(Record):
    identity = ("organisation", "what")
    organisation: str
    what: str


def on_file(turn: Backing, where: str, what: str) -> str | None:
    """A qualified thing has its own rarity: what one Mentor costs says nothing of another."""
    ruling = turn.get(Ruling, where, what)
    if ruling and ruling.rarity in turn.rules.rarities:
        return ruling.rarity
    charter = turn.rules.organisations.get(where)
    chartered = charter.rarities.items() if charter else ()
    return {fold(name): rarity for name, rarity in chartered}.get(fold(what))


def file(turn: Backing, where: str, what: str, rarity: str) -> None:
    """Remembers it, and rolls whatever was waiting on it."""
    turn.put(Ruling(organisation=where, what=what, rarity=rarity))
    turn.cancel(RarityCall(organisation=where, what=what))
    turn.say(f"{where}/{what} is {rarity} from now on.")
    for request in waiting_on(turn, where, what):
        turn.drop(request)
        try:
            attempts.check(turn, request, rarity)
        except Refusal as refusal:
            why = Row("Why", refusal.message, "warn")
            turn.tell(request.character, f"Not asked: {request}", why)
        else:
            attempts.make(turn, request, rarity)


def ask(turn: Backing, where: str, what: str) -> None:
    """One question for all who wait, which goes when the last of them does."""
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


def affected(turn: Backing, where: str, what: str) -> list[Person]:
    """A rarity sets the price for all whom the organisation backs, not only for those who ask."""
    asking = (request.character for request in waiting_on(turn, where, what))
    backed = (s.character for s in turn.all(Standing) if s.organisation == where and s.backing)
    return list(dict.fromkeys((*asking, *backed)))


@RULESET.on(RarityCall)
def answered(turn: Backing, call: RarityCall) -> None:
    file(turn, call.organisation, call.what, turn.text)


@RULESET.concerned
def _concerned_now(turn: Backing, event: Record) -> list[Person]:
    return affected(turn, event.organisation, event.what) if isinstance(event, RarityCall) else []
