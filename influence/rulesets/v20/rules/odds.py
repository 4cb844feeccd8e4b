"""A player's own chances, alone or against a defence that they imagine."""

import re
from collections.abc import Iterator
from fractions import Fraction

from influence import limits
from influence.dice import odds
from influence.dice.pools import BOTCH, Pool, shifted
from influence.errors import Refusal
from influence.rulesets.v20.rules import pools, spelling
from influence.rulesets.v20.rules.pools import Hand
from influence.rulesets.v20.rules.settings import Rules
from influence.rulesets.v20.rules.tables import TOP_LEVEL
from influence.rulesets.v20.rules.world import Asset
from influence.text.arguments import number_between
from influence.text.names import quoted

_DICE = re.compile(r"([0-9]+) ?(?:dice|die|d)", re.IGNORECASE)
_GUARD = re.compile(r"(?:an? )?(?:(?:level )?([0-9]+) )?([a-z -]+?)(?: (?:level )?([0-9]+))?", re.I)


def dice_named(typed: str) -> Hand | None:
    dice = _DICE.fullmatch(typed)
    if dice is None:
        return None
    return Hand(((number_between(dice[1], "the dice", 1, limits.DICE_IN_A_POOL), "as named"),))


def defence_named(typed: str, rules: Rules) -> tuple[Hand, Asset | None]:
    """ "8 dice", or a kind and level, as in "spy 4"."""
    if hand := dice_named(typed):
        return hand, None
    guard = _GUARD.fullmatch(typed[:80])
    if guard is None or not (guard[1] or guard[3]) or spelling.kind(guard[2]) == "retainer":
        raise Refusal(f'{quoted(typed)} is not a defence. Name one like "8 dice" or "spy 4".')
    level = number_between(guard[1] or guard[3], "the level", 1, TOP_LEVEL)
    asset = Asset("", "", typed, spelling.kind(guard[2]), level)
    return pools.base_hand(asset, "fight", rules), asset


def opposed(
    mine: tuple[Hand, Asset | None],
    theirs: tuple[Hand, Asset | None],
    difficulty: int,
    rules: Rules,
    *,
    stealth: bool,
) -> tuple[Pool, Pool]:
    """Both pools, each at a difficulty raised by the other's edge."""

    def pool(hand: Hand, base: int, other: Asset | None) -> Pool:
        edge = pools.edge(other, rules, stealth=stealth) if other else 0
        bounds = rules.numbers.least_difficulty, rules.numbers.most_difficulty
        return hand.against(shifted(base, edge, *bounds), rules)

    return pool(mine[0], difficulty, theirs[1]), pool(theirs[0], rules.numbers.difficulty, mine[1])


def alone(pool: Pool) -> Iterator[tuple[str, Fraction]]:
    chances = odds.score_chances(pool)
    yield "Success", odds.between(chances, 1)
    for score in range(2, min(max(chances), 5) + 1):
        yield f"{score} or more", odds.between(chances, score)
    yield "Failure", odds.between(chances, 0, 0)
    yield "Botch", odds.between(chances, BOTCH, BOTCH)


def against(mine: Pool, theirs: Pool, rules: Rules) -> Iterator[tuple[str, Fraction]]:
    chances = odds.margin_chances(mine, theirs)
    crushing, named = rules.numbers.destroying_margin, rules.numbers.naming_margin
    yield "You win", odds.between(chances, 1)
    yield f"  by {crushing} or more", odds.between(chances, crushing)
    yield "A tie", odds.between(chances, 0, 0)
    yield "You lose", odds.between(chances, float("-inf"), -1)
    yield f"  by {named} or more", odds.between(chances, float("-inf"), -named)
