"""Bidding wars over a standing effect."""

from dataclasses import replace
from datetime import timedelta

from influence.cycles.seam import Person, Row
from influence.errors import Refusal
from influence.rulesets.tokens.rules import checks, contests, matters, pools
from influence.rulesets.tokens.rules.events import BidsClose, Showdown, about
from influence.rulesets.tokens.rules.matters import opposite
from influence.rulesets.tokens.rules.state import RULESET, Effect, Lead, Pool, Side, Tokens, order
from influence.text.marks import mention
from influence.text.words import sentence

_GAPS_IN_A_PREVIEW = 4


@order("oppose", "challenge")
def oppose(turn: Tokens, who: Person, *, matter: Lead, pool: Pool, tokens: int) -> None:
    """+influence/add oppose <effect> [<pool>] <tokens>: <how>

    Opens a bidding war to end someone's standing effect. Find overt ones with trace; a storyteller
    may reveal a covert one. Whatever you bid burns, win or lose.

    Example: +influence/add oppose 2 Criminal/covert 8: Witnesses forget, and clerks grow rich.
    """
    effect = turn.all(Effect, matter.owner, matter.target)[0]
    for war in matters.wars_over(turn, effect):
        if war.foe == who:
            raise Refusal(f"You are already fighting that, as #{war.foe_number}. Raise there.")
    challenge = Side(
        character=who,
        sphere=pool.sphere,
        mode=pool.mode,
        number=matters.next_number(turn, who),
        tokens=tokens,
        bonus=pools.spend(turn, pool, tokens, stolen_too=True),
        plan=turn.text,
        foe=effect.character,
        foe_number=matters.next_number(turn, effect.character),
        about=matter.about,
    )
    _declare(turn, challenge, effect)


@order("raise", "bid")
def raise_bid(turn: Tokens, who: Person, *, matter: Side, tokens: int) -> None:
    """+influence/add raise [<war>] <tokens>[: <how>]

    Adds tokens to your side of a bidding war. The side that is behind rolls an extra die for each
    token of the gap, and more dice are worse.

    Example: +influence/add raise 4: A special squad.
    """
    side, bid = matter, tokens
    if side.mode == "covert":
        pools.require_visible(turn, who)
    stolen = pools.spend(turn, side, bid, stolen_too=True)
    plan = "\n".join(filter(None, (side.plan, turn.text)))
    side = replace(side, tokens=side.tokens + bid, bonus=side.bonus + stolen, plan=plan)
    side = escalate(turn, side)
    _show_odds(turn, side)
    turn.tell(
        who, f"You raise by {bid} in #{side.number}", *table(turn, side), pools.left(turn, side)
    )


@order("stand")
def stand(turn: Tokens, who: Person, *, matter: Side) -> None:
    """+influence/add stand [<war>]

    Stops bidding, unless the other side raises. Once both stand, the war runs its course and ends
    in a roll.

    Example: +influence/add stand
    """
    side = matter
    if side.standing:
        raise Refusal(f"You already stand in #{side.number}. It waits for the other side.")
    side, foe = turn.put(replace(side, standing=True)), opposite(turn, side)
    _show_odds(turn, side)
    if foe.standing:
        _close(turn, side)
        return
    turn.tell(who, f"You stand in #{side.number}", *table(turn, side))
    _warn(turn, foe, f"Your foe stands in #{foe.number}")


@order("assure", able=pools.has_ap)
def assure(turn: Tokens, who: Person, *, matter: Side) -> None:
    """+influence/add assure [<war>]

    Spends an Advantage Point to pass your roll in a war. Your foe is not told, and still rolls.

    Example: +influence/add assure
    """
    turn.put(replace(matter, assured=True))
    turn.tell(who, f"You will pass in #{matter.number}", pools.spend_ap(turn, who))


@RULESET.on(BidsClose)
def close_in_silence(turn: Tokens, event: BidsClose) -> None:
    if side := turn.get(Side, event.character, event.number):
        _close(turn, side)


@RULESET.on(Showdown)
def showdown(turn: Tokens, event: Showdown) -> None:
    if side := turn.get(Side, event.character, event.number):
        everyone = matters.people(turn, side)
        turn.tell_staff(contests.settle(turn, side, opposite(turn, side)), *everyone)


def escalate(turn: Tokens, side: Side, *rows: Row) -> Side:
    """Stores a side that has grown, and gives the other its full time to answer."""
    side, foe = _open_bidding(turn, side, opposite(turn, side))
    _warn(turn, foe, f"Your foe raises in #{foe.number}", *rows)
    return side


def table(turn: Tokens, side: Side) -> list[Row]:
    """The war as one side sees it."""
    foe = opposite(turn, side)
    ours, theirs = contests.weight(turn, side), contests.weight(turn, foe)
    stands = ", who stands" if foe.standing and not side.closed else ""
    roll = checks.described(checks.in_contest(turn, side, theirs - ours))
    rows = [
        Row("Against", sentence(matters.face(turn, foe)) + stands),
        Row("Tokens", f"{ours} to their {theirs}", "warn" if ours < theirs else "plain"),
        Row("You roll", "Nothing: an AP passes for you" if side.assured else roll),
    ]
    if side.due:
        rows.append(Row("Settled" if side.closed else "Bids close", f"At {turn.moment(side.due)}"))
    if not side.closed and not side.standing:
        more, stop = (
            f"+influence/add raise {side.number} <tokens>",
            f"+influence/add stand {side.number}",
        )
        moves = f"{mention(more)}, or {mention(stop)}"
        rows.append(Row("Next", moves, "hint"))
    return rows


def noticed(turn: Tokens, who: Person) -> list[Lead]:
    return [lead for lead in matters.visible(turn, Lead, who) if not lead.invited]


def is_unopposed(turn: Tokens, lead: Lead) -> bool:
    """Whether the lead's holder has yet to fight it."""
    fought = matters.wars_over(turn, turn.all(Effect, lead.owner, lead.target)[0])
    return all(war.foe != lead.character for war in fought)


def bidding(turn: Tokens, who: Person) -> list[Side]:
    return [side for side in matters.visible(turn, Side, who) if not side.closed]


def unsure(turn: Tokens, who: Person) -> list[Side]:
    return [side for side in matters.visible(turn, Side, who) if not side.assured]


def _declare(turn: Tokens, challenge: Side, effect: Effect) -> None:
    defence = Side(
        character=effect.character,
        sphere=effect.sphere,
        mode=effect.mode,
        number=challenge.foe_number,
        foe=challenge.character,
        foe_number=challenge.number,
        about=f"effect #{effect.number}",
        defends=effect.number,
    )
    challenge, defence = _open_bidding(turn, challenge, defence)
    # A preview is free, so this reply holds nothing of the other side's strength.
    rolls = [checks.in_contest(turn, challenge, gap) for gap in range(_GAPS_IN_A_PREVIEW)]
    turn.odds(
        f"{checks.described(rolls[0])}, and a die more for each token behind",
        [(f"Pass, {gap} behind", roll.chance_to_pass()) for gap, roll in enumerate(rolls)],
    )
    turn.tell(
        challenge.character,
        f"Opened: {matters.title(turn, challenge)}",
        Row("Bid", f"{pools.tokens(challenge.tokens)}, as {matters.face(turn, challenge)}"),
        pools.left(turn, challenge),
        Row("Next", f"{mention('+influence')} shows how the bidding stands.", "hint"),
        prose=challenge.plan,
    )
    at_stake = Row("At stake", matters.title(turn, effect))
    _warn(turn, defence, f"Challenged: {matters.title(turn, defence)}", at_stake)
    pools.leave_trail(turn, challenge, "challenged a standing effect")


def _open_bidding(turn: Tokens, side: Side, foe: Side) -> tuple[Side, Side]:
    challenge = _challenge(side, foe)
    turn.cancel(about(Showdown, challenge))
    due = turn.after(timedelta(hours=turn.rules.bid_hours), about(BidsClose, challenge))
    side, foe = (replace(each, due=due, standing=False, closed=False) for each in (side, foe))
    return turn.put(side), turn.put(foe)


def _close(turn: Tokens, side: Side) -> None:
    sides = side, opposite(turn, side)
    challenge = _challenge(*sides)
    turn.cancel(about(BidsClose, challenge))
    hours = turn.rules.hours_per_token * sum(contests.weight(turn, each) for each in sides)
    due = turn.after(timedelta(hours=hours), about(Showdown, challenge))
    for each in [turn.put(replace(each, due=due, closed=True)) for each in sides]:
        turn.tell(each.character, f"Bidding is closed in #{each.number}", *table(turn, each))


def _challenge(side: Side, foe: Side) -> Side:
    return side if side.defends is None else foe


def _warn(turn: Tokens, side: Side, heading: str, *rows: Row) -> None:
    turn.tell(side.character, heading, *rows, *table(turn, side))
    if turn.is_npc(side.character):
        name = turn.name(side.character)
        notice = f"{name} has a bid to answer. See {mention(f'+influence {name}')}"
        turn.tell_staff(notice, *matters.people(turn, side))


def _show_odds(turn: Tokens, side: Side) -> None:
    behind = contests.weight(turn, opposite(turn, side)) - contests.weight(turn, side)
    roll = checks.in_contest(turn, side, behind)
    if not side.assured:
        turn.odds(checks.described(roll), [("You pass", roll.chance_to_pass())])
