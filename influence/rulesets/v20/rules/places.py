"""Domain and Territory: what a place's dots may buy."""

from collections.abc import Iterator

from influence.rulesets.v20.rules.settings import Rules
from influence.rulesets.v20.rules.world import Character, Place
from influence.text.words import counted

BACKGROUNDS = ("Domain", "Territory")

_EXTENTS = (
    "no ground of its own",
    "one small building",
    "one large building",
    "a tower, a block or a major crossing",
    "a stretch of tunnels or an enclave",
    "about 5 blocks",
)
_BLOCKS_A_DOT = 10
_FREE_OF_SURCHARGE, _XP_A_DOT, _XP_PAST_FIVE = 5, 3, 10


def rating(character: Character) -> int:
    return sum(character.trait(name) for name in BACKGROUNDS)


def faults(place: Place, pooled: int, rules: Rules) -> Iterator[str]:
    for name, dots, most in (
        ("Countermeasures", place.countermeasures, rules.numbers.most_countermeasures),
        ("Vigilance", place.vigilance, rules.numbers.most_vigilance),
    ):
        if dots > most:
            yield f"{name} goes from 0 to {most}, not {dots}."
    if place.dots > pooled:
        yield (
            f"Size, countermeasures and vigilance come to {counted(place.dots, 'dot')}, and the "
            f"owners' Domain or Territory gives {pooled}. Lower one, or pool more dots."
        )


def extent(size: int) -> str:
    if size < len(_EXTENTS):
        return _EXTENTS[size]
    blocks = (size - len(_EXTENTS) + 1) * _BLOCKS_A_DOT
    return f"about {blocks} to {blocks + 5} blocks"


def next_dot_xp(dots: int) -> int:
    return _XP_PAST_FIVE if dots >= _FREE_OF_SURCHARGE else _XP_A_DOT * max(dots, 1)
