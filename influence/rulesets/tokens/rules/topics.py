"""The rules of tokens, as help that shows this game's numbers."""

from collections.abc import Iterator

from influence.rulesets.tokens.rules.effects import KINDS
from influence.rulesets.tokens.rules.numbers import TOP_TIER, GiftName, Numbers
from influence.rulesets.tokens.rules.state import RULESET
from influence.text.marks import mention
from influence.text.screens import Block, Heading, Table
from influence.text.words import counted, listed


@RULESET.topic("start", "basics", "rules")
def start(rules: Numbers) -> Iterator[str | Block]:
    """What tokens are, and your first order."""
    yield (
        "A storyteller gives you pools of tokens. Each is in one sphere, and is overt, which "
        f"anyone can trace to you, or covert. {mention('+influence')} shows yours."
    )
    yield (
        f"Burn tokens for something once, ready in {counted(rules.burn_hours, 'hour')}: "
        f"{mention('+influence/add burn <pool> information tier:1: <what you want to know>')}. "
        f"Or lock them into something that lasts, ready in {counted(rules.lock_days, 'day')}, "
        "and get them back when you release it."
    )
    yield "Unopposed, it always works. Dice are rolled only when two sides collide."


@RULESET.topic("prices", "tiers")
def prices(rules: Numbers) -> Iterator[str | Block]:
    """What each tier buys."""
    for how, kinds in KINDS.items():
        rows = [
            (str(tier), *(rules.label(kind, tier) for kind in kinds))
            for tier in range(1, TOP_TIER + 1)
        ]
        yield from (Heading(f"To {how}"), Table(("Tier", *kinds), rows))
    copies = rules.copies_per_token
    yield f"A tier costs that many tokens, and each token more buys {copies} more copies."


@RULESET.topic("spheres", "ring")
def spheres(rules: Numbers) -> Iterator[str | Block]:
    """The ring of spheres, and what help from another costs."""
    yield (
        "The spheres form a ring, in this order. A token of help from another pool costs one token "
        f"for each step round it. A side can have {counted(rules.most_helpers, 'helper')}."
    )
    yield Table(
        ("To help", *(sphere[:4] for sphere in rules.spheres)),
        [
            (taker, *(str(rules.price_of_help(giver, taker)) for giver in rules.spheres))
            for taker in rules.spheres
        ],
    )


@RULESET.topic("contests", "wars", "dice", "criticals")
def contests(rules: Numbers) -> Iterator[str | Block]:
    """How a clash or a bidding war is rolled."""
    yield (
        f"Each side rolls {rules.contest_dice} six-sided dice, and passes on a sum no higher than "
        f"the pool's rank + {rules.overt_trait} (overt) or {rules.covert_trait} (covert). The side "
        "with fewer tokens adds a die for each token of the gap, so more dice are worse."
    )
    yield (
        f"Bidding closes when both sides stand, or after {counted(rules.bid_hours, 'hour')} with "
        f"no raise. The roll comes {counted(rules.hours_per_token, 'hour')} later for each token "
        "on the table. All bids burn."
    )
    yield (
        f"{rules.sixes_to_fumble} sixes are a critical failure, and {rules.ones_to_excel} ones on "
        f"a pass a critical success. You have {counted(rules.choice_hours, 'hour')} to choose "
        "what it does."
    )


@RULESET.topic("recovery")
def recovery(rules: Numbers) -> Iterator[str | Block]:
    """How burned tokens come back."""
    if rules.recovery == "weekly":
        yield (
            f"Each Monday, a pool that spent nothing that week regains "
            f"{counted(rules.weekly_tokens, 'token')}. An Advantage Point returns "
            f"{rules.tokens_per_ap} at once."
        )
    else:
        yield (
            f"Once a week, each pool can roll 1 to {rules.most_dice} dice. A pass returns a token "
            f"a die, and a miss by up to {rules.near_miss} returns one. A critical success returns "
            "all, and a critical failure burns one a die."
        )
    yield "Storytellers return tokens for deeds and downtime. Locked ones return only on release."


@RULESET.topic("blessings", "curses")
def blessings(rules: Numbers) -> Iterator[str | Block]:
    """What Advantage Points buy."""
    ranks = f"for each {rules.trait_per_rank}"
    does: dict[GiftName, str] = {
        "Strange Allies": "Burns are ready at once",
        "Money Is Power": "Buys tokens back once a week",
        "Bumbling Schemer": f"{rules.bumbler_sixes} sixes are a critical failure",
        "Manipulative": f"A rank {ranks} {rules.overt_trait}; at II, a die fewer",
        "Puppet Master": f"A covert rank {ranks} {rules.covert_trait}; at II, a covert die fewer",
    }
    rows = [
        (name, listed(map(str, price), "or"), does[name]) for name, price in rules.gifts.items()
    ]
    yield Table(("Name", "Points", "Does"), rows)
