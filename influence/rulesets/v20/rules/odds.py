"""A player's own chances, alone or against a defence that they imagine."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from influence.core import limits
from influence.dice import odds
from influence.dice.pools import BOTCH, Pool, shifted
from influence.errors import Refusal
from influence.rulesets.v20.rules import pools, spelling
from influence.rulesets.v20.rules.pools import Hand
from influence.rulesets.v20.rules.settings import Rules
from influence.rulesets.v20.rules.tables import TOP_LEVEL
from influence.rulesets.v20.rules.wording import phrased
from influence.rulesets.v20.rules.world import Asset, Order, World
from influence.text.arguments import as_number, number_between
from influence.text.names import quoted

Outcome = tuple[str, Fraction]

_CLAUSE = re.compile(r" (?:vs\.?|against|(?:vs\.? |at )?diff(?:iculty)?) (?!diff)", re.IGNORECASE)
_DICE = re.compile(r"([0-9]+) ?(?:dice|die|d)", re.IGNORECASE)
_GUARD = re.compile(r"(?:an? )?(?:(?:level )?([0-9]+) )?([a-z -]+?)(?: (?:level )?([0-9]+))?", re.I)
_LEVEL = re.compile(r"level ([1-5])")
_MOST_SUCCESSES_SHOWN = 5


@dataclass(frozen=True, slots=True)
class Contender:
    name: str
    hand: Hand
    asset: Asset | None = None
    difficulty: int | None = None
    fighting: bool = False  # a spy's edge is no use in a fight
    is_resisted: bool = False  # its target rolls back
    known_foe: "Contender | None" = None  # that target, as its owner's dossier has it


@dataclass(frozen=True, slots=True)
class Question:
    subject: str
    difficulty: int | None
    defence: Contender | None


@dataclass(frozen=True, slots=True)
class Chances:
    contender: Contender
    mine: Pool
    theirs: Pool | None
    outcomes: Sequence[Outcome]


def read_question(typed: str, rules: Rules) -> Question:
    """From "Owl vs 7 vs spy 4"."""
    subject, *clauses = _CLAUSE.split(" ".join(limits.within(typed, 300, "That").split()))
    difficulty = defence = None
    for clause in clauses:
        if as_number(clause) is None:
            defence = of_dice(clause) or of_kind(clause, rules)
        else:
            difficulty = number_between(clause, "the difficulty", 2, 10)
    return Question(subject, difficulty, defence)


def of_dice(typed: str) -> Contender | None:
    dice = _DICE.fullmatch(typed)
    if dice is None:
        return None
    number = number_between(dice[1], "the dice", 1, limits.DICE_IN_A_POOL)
    return Contender(typed, Hand(((number, "as named"),)))


def of_asset(world: World, asset: Asset) -> Contender:
    usual_action = pools.actions_of(asset, world.rules)[0]
    return Contender(asset.name, pools.own_hand(world, asset, usual_action), asset)


def of_order(world: World, order: Order) -> Contender:
    asset = world.assets[order.asset]
    return Contender(
        phrased(order, asset.name),
        pools.order_hand(world, order),
        asset,
        pools.stated_difficulty(order, world.rules),
        fighting=order.spec.is_combat,
        is_resisted=bool(order.spec.resisted_by),
        known_foe=_from_dossier(world, order),
    )


def _from_dossier(world: World, order: Order) -> Contender | None:
    """A struck asset, by its kind and level alone. A retainer's pool cannot be told from those."""
    if not order.spec.is_strike:
        return None
    for clue in world.dossier(order.owner):
        level = _LEVEL.search(clue.detail) if clue.is_of(order.target) else None
        if level and clue.asset_kind and clue.asset_kind != "retainer":
            asset = Asset("", "", clue.label, clue.asset_kind, int(level[1]))
            hand = pools.base_hand(asset, order.spec.resisted_by, world.rules)
            return Contender(clue.label, hand, asset)
    return None


def answer(question: Question, me: Contender, rules: Rules) -> Chances:
    usual, defence = rules.numbers.difficulty, question.defence or me.known_foe
    difficulty = question.difficulty or me.difficulty or usual
    if defence is None:
        mine = me.hand.against(difficulty, rules)
        return Chances(me, mine, None, list(_alone(mine)))
    mine = _facing(me.hand, difficulty, defence.asset, rules, stealth=not me.fighting)
    theirs = _facing(defence.hand, usual, me.asset, rules, stealth=not me.fighting)
    return Chances(me, mine, theirs, list(_opposed(mine, theirs, rules)))


def of_kind(typed: str, rules: Rules) -> Contender:
    guard = _GUARD.fullmatch(typed[:80])
    if guard is None or not (guard[1] or guard[3]) or spelling.kind(guard[2]) == "retainer":
        raise Refusal(f'{quoted(typed)} is not a defence. Name one like "8 dice" or "spy 4".')
    level = number_between(guard[1] or guard[3], "the level", 1, TOP_LEVEL)
    asset = Asset("", "", typed, spelling.kind(guard[2]), level)
    return Contender(typed, pools.base_hand(asset, "fight", rules), asset)


def _facing(hand: Hand, difficulty: int, foe: Asset | None, rules: Rules, *, stealth: bool) -> Pool:
    edge = pools.edge(foe, rules, stealth=stealth) if foe else 0
    bounds = rules.numbers.least_difficulty, rules.numbers.most_difficulty
    return hand.against(shifted(difficulty, edge, *bounds), rules)


def _alone(pool: Pool) -> Iterator[Outcome]:
    chances = odds.score_chances(pool)
    yield "Success", odds.between(chances, 1)
    for score in range(2, min(max(chances), _MOST_SUCCESSES_SHOWN) + 1):
        yield f"{score} or more", odds.between(chances, score)
    yield "Failure", odds.between(chances, 0, 0)
    yield "Botch", odds.between(chances, BOTCH, BOTCH)


def _opposed(mine: Pool, theirs: Pool, rules: Rules) -> Iterator[Outcome]:
    chances = odds.margin_chances(mine, theirs)
    crushing, named = rules.numbers.destroying_margin, rules.numbers.naming_margin
    yield "Win", odds.between(chances, 1)
    yield f"Win by {crushing}+", odds.between(chances, crushing)
    yield "Tie", odds.between(chances, 0, 0)
    yield "Lose", odds.between(chances, float("-inf"), -1)
    yield f"Lose by {named}+", odds.between(chances, float("-inf"), -named)
