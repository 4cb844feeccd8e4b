"""A character's Influence as they see it, and the price list."""

from collections.abc import Iterator

from influence.cycles.results import as_fields
from influence.cycles.seam import Person
from influence.rulesets.tokens.rules import matters, pools, topics, wars
from influence.rulesets.tokens.rules.state import RULESET, Effect, Gift, Lead, Pool, Side, Tokens
from influence.text.marks import mention
from influence.text.screens import Block, Fields, Heading, Table, Text, bullet, hint
from influence.text.words import listed

_HIDDEN = "Since you play too, nobody's covert pools or Advantage Points are shown to you."


@RULESET.sheet
def sheet(turn: Tokens, who: Person) -> Iterator[Block]:
    hidden, gifts = pools.is_hidden(turn, who), listed(map(str, turn.all(Gift, who)))
    yield from _pools(turn, who, hidden=hidden)
    points = _HIDDEN if hidden else f"Advantage Points: {pools.schemer(turn, who).ap}."
    yield Text(f"{points} {gifts + '.' if gifts else ''}")
    if own := matters.visible(turn, Effect, who):
        yield Heading("Your effects")
        yield Fields([(f"#{effect.number}", _effect(turn, effect)) for effect in own])
    if leads := matters.visible(turn, Lead, who):
        yield Heading("Other people's")
        yield Fields([(f"#{lead.number}", _lead(lead)) for lead in leads])
    for side in matters.visible(turn, Side, who):
        yield Heading(matters.title(turn, side))
        yield as_fields(wars.table(turn, side))
    if not own:
        yield hint(f"{mention('+influence/add prices')} shows what tokens buy, by burn or lock.")


@RULESET.verb("prices", reads_only=True)
def prices(turn: Tokens) -> None:
    """+influence/add prices

    Shows what each tier buys.

    Example: +influence/add prices
    """
    turn.say(*topics.prices(turn.rules))


def _pools(turn: Tokens, who: Person, *, hidden: bool) -> Iterator[Block]:
    shown = [pool for pool in turn.all(Pool, who) if pool.mode == "overt" or not hidden]
    tallied = [(pool, pools.tally(turn, pool)) for pool in shown]
    tallied = [(pool, tally) for pool, tally in tallied if pool.bonus or any(tally)]
    if not tallied:
        own = "You have no Influence. A storyteller grants it."
        yield Text(own if who == turn.actor else f"No {'overt ' * hidden}Influence.")
        return
    yield Table(
        ("Pool", "Rank", "Available", "Burned", "Locked", "Bid", "Stuck"),
        [(pool.pool, *map(str, (pool.rank, *tally[:-1]))) for pool, tally in tallied],
    )
    for pool, tally in tallied:
        if pool.distance:
            yield bullet(f"{pool.pool} is {pool.distance}.", "warn")
        if pool.bonus:
            yield bullet(f"{pool.pool} also has {pools.tokens(pool.bonus)} stolen, to burn or bid.")
        if tally.owed:
            yield bullet(
                f"{pool.pool} owes {pools.tokens(tally.owed)}, for a theft or lost rank.", "warn"
            )
        if pool.burned and not pool.spent and turn.rules.recovery == "weekly":
            yield bullet(f"{pool.pool} recovers on Monday, if it spends nothing before then.")


def _effect(turn: Tokens, effect: Effect) -> str:
    what = f"{effect.pool} {effect.how}: {effect.what(turn.rules)}."
    due = turn.moment(effect.due) if effect.due else ""
    if effect.state == "arranging":
        return f"{what} Ready at {due}."
    if effect.state == "lost":
        return f"{what} Lost, until you make it good."
    if effect.benefit == "check":
        left = max(0, effect.copies(turn.rules) - effect.used)
        return f"{what} {left} left {f'until {due}' if due else 'this week'}."
    return f"{what} {'In force' if effect.how == 'lock' else 'A storyteller has it'}."


def _lead(lead: Lead) -> str:
    return f"You can {'support' if lead.invited else 'oppose'} {lead.about}."
