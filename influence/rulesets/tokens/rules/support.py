"""Help from another pool, or from another character."""

from dataclasses import replace
from typing import TypeGuard

from influence.cycles.seam import Person, Row
from influence.errors import Refusal
from influence.rulesets.tokens.rules import matters, pools, wars
from influence.rulesets.tokens.rules.events import Offer
from influence.rulesets.tokens.rules.state import (
    RULESET,
    Effect,
    Lead,
    Pool,
    Side,
    Support,
    Tokens,
    order,
)
from influence.text.marks import mention
from influence.text.words import counted


@order("invite")
def invite(turn: Tokens, who: Person, *, matter: Effect | Side, character: Person) -> None:
    """+influence/add invite <effect or war> <character>[: <what you tell them>]

    Lets someone support your side of a war, or an effect that is being arranged. They learn that
    you asked, even if it is covert, so choose whom you trust.

    Example: +influence/add invite 2 Hernando: I need soldiers at the raids.
    """
    guest = character
    if guest == who or guest in matter.helpers:
        raise Refusal(f"{turn.name(guest)} can already support #{matter.number}.")
    matter = turn.put(replace(matter, helpers=(*_with_room(turn, matter), guest)))
    what = "a bidding war" if isinstance(matter, Side) else f"a {matter.how}"
    words = f"{what} of {turn.name(who)}'s, in {matter.sphere}"
    lead = matters.give_lead(turn, guest, matter, words, invited=True)
    how = Row(
        "To help", mention(f"+influence/add support {lead.number} <pool> <tokens>: <why it helps>")
    )
    turn.tell(guest, f"Invited to help: #{lead.number}, {words}", how, prose=turn.text)
    turn.tell(who, f"{turn.name(guest)} is invited to help with #{matter.number}")


@order("support")
def support(
    turn: Tokens, who: Person, *, chosen: Effect | Side | Lead, pool: Pool, tokens: int
) -> None:
    """+influence/add support <effect or war> [<pool>] <tokens>: <why it helps>

    Offers tokens from another pool, to something of yours or that you were invited to help. The
    further apart the spheres, the more a token of help costs. A storyteller judges the reason,
    and nothing is paid until then.

    Example: +influence/add support 2 Military/overt 1: My squad guards the witnesses.
    """
    matter = matters.get(turn, chosen.owner, chosen.target) if isinstance(chosen, Lead) else chosen
    assert matter is not None
    price = turn.rules.price_of_help(pool.sphere, matter.sphere)
    weight, kept = divmod(tokens, price)
    if not weight:
        raise Refusal(f"{pool.sphere} helps {matter.sphere} at {price} for 1. Offer at least that.")
    pools.require(turn, pool, weight * price)
    if turn.waiting(Offer, matter.character, matter.number, who):
        raise Refusal("Your last offer there still waits for a storyteller. Offer more after that.")
    offer = Offer(
        character=who,
        sphere=pool.sphere,
        mode=pool.mode,
        owner=matter.character,
        target=matter.number,
        serial=turn.number(who, "offer"),
        tokens=weight * price,
        weight=weight,
    )
    reason = turn.text
    _refer(turn, offer, matter, reason)
    cost = f"{offer.tokens} {pool.pool}, at {price} for 1"
    turn.tell(
        who,
        f"Offered: {pools.tokens(weight)} of help",
        Row("Price", f"{cost}; you keep {kept}" if kept else cost),
        Row("Next", "A storyteller judges the reason, and then you pay."),
        prose=reason,
    )


@RULESET.on(Offer)
def judge(turn: Tokens, offer: Offer) -> None:
    matter = matters.get(turn, offer.owner, offer.target)
    if turn.text == "no":
        why = "A storyteller did not accept the reason."
    elif not _takes_help(matter) or offer.character not in (matter.character, *matter.helpers):
        why = "It came too late."
    elif not turn.in_play(offer.character) or pools.of(turn, offer).cut_off:
        why = "The pool is out of reach."
    elif pools.tally(turn, offer).available < offer.tokens:
        why = "The tokens are no longer available."
    else:
        _give(turn, offer, matter)
        return
    turn.tell(offer.character, "Your offer of help lapses, and costs nothing", Row("Why", why))
    turn.say(f"The offer lapses. {why}")


def _refer(turn: Tokens, offer: Offer, matter: Effect | Side, reason: str) -> None:
    giver = f"{turn.name(offer.character)}'s {offer.pool}"
    question = f"May {giver} add {offer.weight} to {matters.for_desk(turn, matter)}?\n{reason}"
    turn.ask_staff(offer, question, ("yes", "no"), concerns=matters.people(turn, matter))


def _takes_help(matter: Effect | Side | None) -> TypeGuard[Effect | Side]:
    """An offer that was made in time reopens a war that has closed since."""
    return isinstance(matter, Side) or (matter is not None and matter.state == "arranging")


def _is_open(matter: Effect | Side | None) -> bool:
    return _takes_help(matter) and not (isinstance(matter, Side) and matter.closed)


def own(turn: Tokens, who: Person) -> list[Effect | Side]:
    mine: list[Effect | Side] = [
        *matters.visible(turn, Effect, who),
        *matters.visible(turn, Side, who),
    ]
    return [matter for matter in mine if _is_open(matter)]


def open_to(turn: Tokens, who: Person) -> list[Effect | Side | Lead]:
    """What they can help: their own matters, and those to which they are invited."""
    invited = (lead for lead in matters.visible(turn, Lead, who) if lead.invited)
    still = (each for each in invited if _is_open(matters.get(turn, each.owner, each.target)))
    return [*own(turn, who), *still]


def _with_room(turn: Tokens, matter: Effect | Side) -> list[Person]:
    """Returns the helpers. If they are too many for one more, an idle one gives up their place."""
    helpers, most = list(matter.helpers), turn.rules.most_helpers
    if len(helpers) < most:
        return helpers
    givers = {each.character for each in matters.supports(turn, matter)}
    idle = next((who for who in helpers if who not in givers), None)
    if idle is None:
        raise Refusal(f"#{matter.number} has {counted(most, 'helper')}, and can have no more.")
    for lead in matters.leads_on(turn, idle, matter):
        if lead.invited:
            turn.drop(lead)
            turn.tell(idle, f"No longer invited to help: #{lead.number}, {lead.about}")
    turn.say(f"{turn.name(idle)} has given nothing, and so gives up their place.")
    return [who for who in helpers if who != idle]


def _give(turn: Tokens, offer: Offer, matter: Effect | Side) -> None:
    who, burned = offer.character, isinstance(matter, Effect) and matter.how == "burn"
    pools.spend(turn, offer, offer.tokens)
    if burned:
        pools.burn(turn, offer, offer.tokens)
    earlier = turn.all(Support, who, offer.owner, offer.target, offer.sphere, offer.mode)
    turn.put(
        Support(
            character=who,
            sphere=offer.sphere,
            mode=offer.mode,
            owner=offer.owner,
            target=offer.target,
            tokens=offer.tokens + sum(each.tokens for each in earlier),
            weight=offer.weight + sum(each.weight for each in earlier),
            burned=burned,
        )
    )
    matter = turn.put(replace(matter, help=matter.help + offer.weight))
    if isinstance(matter, Side):
        seen = [Row("Helped by", turn.name(who))] if offer.mode == "overt" else []
        rows = wars.table(turn, wars.escalate(turn, matter, *seen))
    else:
        rows = [Row("Now", matter.what(turn.rules))]
    turn.tell(who, f"You pay {pools.tokens(offer.tokens)} to help", pools.left(turn, offer))
    turn.tell(matter.character, f"{turn.name(who)} adds {offer.weight} to #{matter.number}", *rows)
    pools.leave_trail(turn, offer, "lent support to a cause")
