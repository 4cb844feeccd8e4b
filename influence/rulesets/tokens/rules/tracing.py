"""What anyone can find out about a character: their overt Influence, and nothing else."""

from collections.abc import Iterator
from datetime import timedelta

from influence.cycles.seam import Person
from influence.rulesets.tokens.rules import matters
from influence.rulesets.tokens.rules.state import Effect, Pool, Tokens, Trail, order
from influence.text import times
from influence.text.marks import mention
from influence.text.screens import Block, Heading, Table, hint
from influence.text.words import listed


@order("trace")
def trace(turn: Tokens, who: Person, *, character: Person) -> None:
    """+influence/add trace <character>

    Follows someone's paper trail, to their overt ranks, effects and recent acts. It is free, and
    they are not told. Each standing effect gets a number, by which you can oppose it.

    Example: +influence/add trace Ivanovitz
    """
    quarry = character
    turn.make_final()
    ranks = [f"{p.sphere} {p.rank}" for p in turn.all(Pool, quarry) if p.mode == "overt" and p.rank]
    turn.say(
        Heading(f"The trail of {turn.name(quarry)}"),
        f"Overt Influence: {listed(ranks) or 'none'}.",
        *_standing(turn, who, quarry),
    )
    acts = [
        (times.local_day(trail.at, turn.zone), trail.what)
        for trail in turn.all(Trail, quarry)
        if not is_cold(turn, trail)
    ]
    turn.say(Table(("When", "What"), acts) if acts else "No recent act leads back to them.")


def is_cold(turn: Tokens, trail: Trail) -> bool:
    return turn.now - trail.at > timedelta(days=turn.rules.trail_days)


def _standing(turn: Tokens, who: Person, quarry: Person) -> Iterator[Block]:
    rows = []
    for effect in turn.all(Effect, quarry):
        if (effect.mode, effect.how) == ("overt", "lock") and effect.state != "lost":
            words = f"{turn.name(quarry)}'s {effect.sphere} effect"
            known = effect if who == quarry else matters.give_lead(turn, who, effect, words)
            state = "in force" if effect.state == "active" else "being arranged"
            rows.append((f"#{known.number}", effect.sphere, effect.what(turn.rules), state))
    if rows:
        yield Table(("", "Sphere", "Standing effect", "State"), rows)
    if rows and who != quarry:
        yield hint(
            "To fight one: "
            f"{mention(f'+influence/add oppose {rows[0][0][1:]} <pool> <tokens>: <how>')}"
        )
