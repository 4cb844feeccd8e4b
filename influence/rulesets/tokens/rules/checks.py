"""An Influence check: its dice and its target, with blessings and curses."""

from influence.cycles.seam import Person
from influence.dice.sums import SumUnder
from influence.rulesets.tokens.rules import pools
from influence.rulesets.tokens.rules.numbers import GiftName, Mode
from influence.rulesets.tokens.rules.state import Gift, OfPool, Tokens


def attribute(turn: Tokens, who: Person, mode: Mode) -> int:
    trait = turn.rules.overt_trait if mode == "overt" else turn.rules.covert_trait
    return turn.trait(who, trait) or turn.rules.unset_trait


def check(turn: Tokens, thing: OfPool, dice: int) -> SumUnder:
    rules, who = turn.rules, thing.character
    levels: dict[GiftName, int] = {gift.name: gift.level for gift in turn.all(Gift, who)}
    eased = (
        levels.get("Manipulative") == 2,
        levels.get("Puppet Master") == 2 and thing.mode == "covert",
    )
    return SumUnder(
        max(1, min(rules.most_dice, dice - sum(eased))),
        attribute(turn, who, thing.mode) + pools.of(turn, thing).rank,
        rules.bumbler_sixes if "Bumbling Schemer" in levels else rules.sixes_to_fumble,
        rules.ones_to_excel,
    )


def in_contest(turn: Tokens, thing: OfPool, behind: int) -> SumUnder:
    return check(turn, thing, turn.rules.contest_dice + max(0, behind))


def described(roll: SumUnder) -> str:
    return f"{roll.dice}D, needing {roll.target} or less"
