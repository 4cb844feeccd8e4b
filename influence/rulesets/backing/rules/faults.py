"""What a world file can get wrong: records that refer to what is not there."""

from collections.abc import Collection, Iterator

from influence.cycles.seam.phrases import names_unknown
from influence.rulesets.backing.rules import catalogue
from influence.rulesets.backing.rules.loans import LoanDue
from influence.rulesets.backing.rules.rarities import RarityCall, waiting_on
from influence.rulesets.backing.rules.state import RULESET, Backing, Loan, Request, Ruling, Standing


@RULESET.check
def faults(turn: Backing) -> Iterator[str]:
    for named, what, name, known in _references(turn):
        if name not in known:
            add = f", or add its {what} record" if what in ("organisation", "background") else ""
            yield f"{named} {names_unknown(what, name, known, add)}"
    for request in turn.all(Request):
        if not turn.waiting(RarityCall, request.organisation, request.what):
            named = f"{turn.name(request.character)}'s request for {request}"
            yield f"{named} would wait for ever. Add its rarity_call under waiting, or remove it."
    for call, _ in turn.waiting(RarityCall):
        if not waiting_on(turn, call.organisation, call.what):
            named = f"The rarity_call for {call.organisation}/{call.what}"
            yield f"{named} has no request. Add that, or remove this."
    for due, _ in turn.waiting(LoanDue):
        if not turn.get(Loan, due.character, due.number):
            named = f"{turn.name(due.character)}'s loan {due.number}"
            yield f"A loan_due waits for {named}, which is missing. Add that, or remove this."


def _references(turn: Backing) -> Iterator[tuple[str, str, str, Collection[str]]]:
    """Each record's name, what it refers to, by which name, and the names that there are."""
    organisations, backgrounds = catalogue.organisations(turn), catalogue.backgrounds(turn)
    for standing in turn.all(Standing):
        named = f"{turn.name(standing.character)}'s standing"
        yield named, "organisation", standing.organisation, organisations
        for trait in standing.next_pool:
            yield named, "trait", trait, RULESET.traits(turn.rules)
    things: list[tuple[str, Loan | Request | Ruling]] = [
        *((f"{turn.name(each.character)}'s loan {each.number}", each) for each in turn.all(Loan)),
        *((f"{turn.name(each.character)}'s request", each) for each in turn.all(Request)),
        *((f"The ruling on {each.organisation}/{each.what}", each) for each in turn.all(Ruling)),
    ]
    for named, thing in things:
        yield named, "organisation", thing.organisation, organisations
        yield named, "background", thing.what.partition(":")[0], backgrounds
        if isinstance(thing, Ruling):
            yield named, "rarity", thing.rarity, turn.rules.rarities
