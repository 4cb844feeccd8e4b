"""The schema of tables.yaml."""

from typing import Annotated, Literal

from influence.text.documents import Document, between, holding
from influence.text.names import fold
from influence.text.words import listed

TOP_TIER = 6

Mode = Literal["overt", "covert"]
Kind = Literal["check", "information", "equipment", "helpers", "money", "social"]
GiftName = Literal[
    "Strange Allies", "Money Is Power", "Bumbling Schemer", "Manipulative", "Puppet Master"
]

Labels = Annotated[tuple[str, ...], holding(TOP_TIER, TOP_TIER)]
Few = Annotated[int, between(1, 12)]
Wait = Annotated[int, between(0, 1000)]
Span = Annotated[int, between(1, 1000)]


class Tiers(Document):
    check: Labels
    information: Labels
    equipment: Labels
    helpers: Labels
    social: Labels
    money: Annotated[tuple[int, ...], holding(TOP_TIER, TOP_TIER)]


class Numbers(Document):
    spheres: Annotated[tuple[str, ...], holding(1)]
    aliases: dict[str, str]
    tiers: Tiers
    currency: str
    copies_per_token: Few
    burn_hours: Wait
    lock_days: Wait
    furthest_days: Span
    job_days: Span
    trail_days: Span
    overt_trait: str
    covert_trait: str
    unset_trait: Span
    contest_dice: Few
    most_dice: Few
    sixes_to_fumble: Few
    bumbler_sixes: Few
    ones_to_excel: Few
    most_helpers: Wait
    bid_hours: Span
    hours_per_token: Wait
    choice_hours: Span
    recovery: Literal["weekly", "check"]
    weekly_tokens: Wait
    tokens_per_ap: Span
    near_miss: Wait
    buyback_hours: Wait
    trait_per_rank: Span
    gifts: dict[GiftName, Annotated[tuple[int, ...], holding(1, 2)]]

    def __post_init__(self) -> None:
        for alias, sphere in self.aliases.items():
            if sphere not in self.spheres:
                raise ValueError(
                    f"aliases/{alias}: this should be blank, or {listed(self.spheres, 'or')}."
                )

    def traits(self) -> tuple[str, str]:
        return self.overt_trait, self.covert_trait

    def sum_lent(self, tier: int) -> str:
        return f"{self.tiers.money[tier - 1]:,} {self.currency}"

    def label(self, kind: Kind, tier: int) -> str:
        if kind == "money":
            return f"a loan of {self.sum_lent(tier)}"
        return str(getattr(self.tiers, kind)[tier - 1])

    def price_of_help(self, giver: str, taker: str) -> int:
        """Steps round the ring. A sphere that is no longer on it is as far as can be."""
        ring, ends = [fold(sphere) for sphere in self.spheres], (fold(giver), fold(taker))
        if not set(ends) <= set(ring):
            return max(1, len(ring) // 2)
        apart = abs(ring.index(ends[0]) - ring.index(ends[1]))
        return max(1, min(apart, len(ring) - apart))
