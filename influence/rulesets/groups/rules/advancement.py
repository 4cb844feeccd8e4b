"""Spending experience, and lending merit dots."""

from dataclasses import replace
from datetime import timedelta

from influence.cycles.seam import Row
from influence.errors import Refusal
from influence.rulesets.groups.rules import conditions, groups, harm, members
from influence.rulesets.groups.rules.events import Lending, Purchase
from influence.rulesets.groups.rules.merits import rated, spelled
from influence.rulesets.groups.rules.state import (
    ATTRIBUTES,
    DIMINISHED,
    MOST_DOTS,
    SHAKEN_FAITH,
    Group,
    Groups,
)
from influence.text import names
from influence.text.marks import mention

_MOST_WAITING = 5


def _can_afford(turn: Groups, group: Group) -> bool:
    prices = turn.rules.experience
    return bool(group.free_dots) or group.experience >= min(
        prices.attribute, prices.esotery, prices.merit, prices.rite
    )


@groups.order("buy", leaders=True, able=_can_afford)
def buy(
    turn: Groups,
    group: Group,
    *,
    attribute: str = "",
    merit: str = "",
    rite: str = "",
    dots: int = 0,
) -> None:
    """+influence/add buy <attribute>|esotery: <justification>
    +influence/add buy merit <merit>: <justification>
    +influence/add buy rite <rite> <dots>: <justification>

    Asks to spend the group's experience on one more dot, or on a rite.

    Example: +influence/add buy merit Contacts: We stood the night shift a round.
    """
    if rite:
        sort, name = "rite", spelled(rite, group.rites)
    elif merit:
        sort, name = "merit", spelled(merit, group.merits)
        dots = group.merits.get(name, 0) + 1
    else:
        sort, name, dots = attribute, attribute.title(), getattr(group, attribute) + 1
    wish = Purchase(group=group.id, sort=sort, name=name, dots=dots)
    what = f"{name} {dots}, for {_price(turn, group, wish)} experience"
    by_action = f"An action of Complexity {-(-dots // 2)} would also justify it."
    groups.ask(turn, wish, f"may it buy {what}? {by_action}\n{turn.text}", ("approve", "deny"))
    if len(turn.waiting(Purchase, group.id)) > _MOST_WAITING:
        raise Refusal(f"{_MOST_WAITING} purchases are waiting already. Ask again after those.")
    groups.tell(turn, group, f"{group.name} asks to buy {what}", prose=turn.text)


@groups.order("lend")
def lend(turn: Groups, group: Group, *, merit: str, dots: int) -> None:
    """+influence/add lend <merit> <dots>

    Pools dots of your own merit with the group, once a storyteller has checked your sheet. With 0
    you take them back.

    Example: +influence/add lend Resources 2
    """
    me = groups.member(turn, group, turn.actor)
    merit = spelled(merit, me.lent)
    event = Lending(group=group.id, lender=turn.actor, merit=merit, dots=dots)
    if dots:
        if turn.waiting(Lending, group.id, turn.actor):
            raise Refusal("Your last loan still waits for a storyteller. Lend more after that.")
        question = f"does {turn.name(turn.actor)} have {merit} {dots} to lend it?"
        groups.ask(turn, event, question, ("approve", "deny"))
        turn.say(f"Your loan of {merit} {dots} waits for a storyteller.")
    elif merit in me.lent:
        turn.put(replace(me, lent={name: n for name, n in me.lent.items() if name != merit}))
        groups.tell(turn, group, f"{turn.name(turn.actor)} takes back {merit}")
    else:
        raise Refusal(
            f"You have lent no {names.quoted(merit)}. {mention('+influence')} shows what you have."
        )


@groups.order("dedicate", leaders=True)
def dedicate(turn: Groups, group: Group, *, yes: bool) -> None:
    """+influence/add dedicate yes|no

    Keeps the group's experience for replacing an absent member's lent dots, which then last longer.

    Example: +influence/add dedicate yes
    """
    group = groups.change(turn, group, dedicated=yes)
    use = "is kept for replacing lent dots" if group.dedicated else "can be spent on anything"
    groups.tell(turn, group, f"The experience of {group.name} {use}")
    lapse_loans(turn, group)


@groups.on(Purchase)
def purchase_judged(turn: Groups, group: Group, wish: Purchase) -> None:
    if turn.text == "deny":
        groups.tell(turn, group, f"The purchase of {wish.name} {wish.dots} is denied")
        return
    group = groups.change(turn, group, experience=group.experience - _price(turn, group, wish))
    left = Row("Experience", f"{group.experience} left")
    groups.tell(turn, group, f"{group.name} buys {wish.name} {wish.dots}", left)
    if wish.sort == "merit":
        merits = group.merits | {wish.name: wish.dots}
        groups.change(turn, group, merits=merits, free_dots=max(0, group.free_dots - 1))
    elif wish.sort == "rite":
        groups.change(turn, group, rites=group.rites | {wish.name: wish.dots})
    elif wish.sort == "esotery":
        set_esotery(turn, group, wish.dots)
    else:
        harm.settle(turn, groups.change(turn, group, **{wish.sort: wish.dots}))


@groups.on(Lending)
def loan_judged(turn: Groups, group: Group, loan: Lending) -> None:
    if turn.text == "deny" or loan.lender not in group.members:
        turn.tell(loan.lender, f"Your loan of {loan.merit} {loan.dots} is not made")
        return
    lender = groups.member(turn, group, loan.lender)
    turn.put(replace(lender, lent=lender.lent | {loan.merit: loan.dots}))
    groups.tell(turn, group, f"{turn.name(loan.lender)} lends {loan.merit} {loan.dots}")


def set_esotery(turn: Groups, group: Group, esotery: int) -> None:
    gained = max(0, esotery - group.esotery)
    dots = group.free_dots + gained * turn.rules.founding.coterie_dots * group.takes_dots
    group = groups.change(turn, group, esotery=esotery, free_dots=dots)
    for member in (groups.member(turn, group, who) for who in group.members):
        turn.put(replace(member, rank=min(member.rank, esotery)))
    for name in (DIMINISHED, SHAKEN_FAITH) if gained else ():
        conditions.resolve(turn, group, name, "It gained a dot of Esotery.")
    if group.members and not groups.has_top_rank(turn, group):
        turn.say(f"Its members can now rise to rank {esotery}, which the verb rank gives.")
    members.warn_if_thin(turn, group)


def lapse_loans(turn: Groups, group: Group) -> None:
    rules = turn.rules.experience
    grace = timedelta(days=rules.dedicated_days if group.dedicated else rules.lent_dots_last_days)
    for member in (groups.member(turn, group, who) for who in group.members):
        if not member.lent:
            continue
        since = None if turn.in_play(member.character) else member.away_since or turn.now
        if since and since + grace <= turn.now:
            heading = f"The dots that {turn.name(member.character)} lent have lapsed"
            groups.tell(turn, group, heading, Row("Lost", rated(member.lent), "warn"))
            turn.put(replace(member, lent={}, away_since=None))
        else:
            turn.put(replace(member, away_since=since))


def _price(turn: Groups, group: Group, wish: Purchase) -> int:
    """Refuses what cannot be bought as things now stand."""
    rules = turn.rules
    if wish.dots and _rating(group, wish) >= wish.dots:
        raise Refusal(f"{group.name} has {wish.name} {wish.dots} already. Buy something else.")
    if wish.sort in ATTRIBUTES:
        if any(loss.attribute == wish.sort for loss in group.losses):
            raise Refusal(f"{wish.name} cannot be raised until the dot that a schism took is back.")
        if group.schism_since:
            raise Refusal(f"{group.name} cannot raise an attribute in a schism. {harm.HOW_TO_END}")
        most, price = rules.level(group.esotery).attribute, rules.experience.attribute
    else:
        most = len(rules.esotery) if wish.sort == "esotery" else MOST_DOTS
        price = getattr(rules.experience, wish.sort)
    if not 1 <= wish.dots <= most:
        raise Refusal(f"{wish.name} goes from 1 to {most} for {group.name}. Buy something else.")
    if wish.sort == "merit" and group.free_dots:
        return 0
    _require_dedication_kept(turn, group, wish)
    if price > group.experience:
        raise Refusal(
            f"{wish.name} costs {price} experience, and {group.name} has {group.experience}. "
            f"It gains {rules.experience.monthly} a month."
        )
    return price


def _rating(group: Group, wish: Purchase) -> int:
    held = {"merit": group.merits, "rite": group.rites}
    return held[wish.sort].get(wish.name, 0) if wish.sort in held else getattr(group, wish.sort)


def _require_dedication_kept(turn: Groups, group: Group, wish: Purchase) -> None:
    away = (groups.member(turn, group, who) for who in group.members if not turn.in_play(who))
    owed = {names.fold(merit) for member in away for merit in member.lent}
    replaces = wish.sort == "merit" and names.fold(wish.name) in owed
    if group.dedicated and owed and not replaces:
        raise Refusal("Its experience is kept for replacing lent dots. Use dedicate no to free it.")
