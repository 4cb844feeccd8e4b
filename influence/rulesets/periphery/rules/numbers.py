"""The shape of tables.yaml."""

from typing import Annotated, Literal

from influence.text.documents import Document, between, holding

Difficulty = Annotated[int, between(2, 10)]
Count = Annotated[int, between(0, 1000)]
Positive = Annotated[int, between(1, 1000)]
Traits = Annotated[tuple[str, ...], holding(1)]


class Base(Document):
    points: Count
    plus: tuple[str, ...] = ()
    less: tuple[str, ...] = ()


class Difficulties(Document):
    mobilise: Difficulty
    retask: Annotated[int, between(-8, 8)]
    attack: Difficulty
    defence: Difficulty
    boost: Difficulty
    block: Difficulty
    cultivate: Difficulty
    upkeep: Annotated[int, between(0, 10)]
    trace: Difficulty


class Pools(Document):
    mobilise: Traits
    upkeep: Traits
    trace: Traits
    defence: Traits


class Attacks(Document):
    loss: Literal["one", "per_net"]
    noticed: Literal["on_loss", "always"]
    base_difficulty: Annotated[int, between(0, 8)]
    successes_per_base_point: Positive
    backfires_from_week: Positive
    trail_weeks: Positive


class Events(Document):
    goal: Positive
    blocks_per_week: Positive


class Numbers(Document):
    spheres: Annotated[dict[str, Literal["open", "secret"]], holding(1)]
    base: Base
    starting_points: Count
    approve_frames: bool
    botch: Literal["net_negative", "no_hits"]
    difficulty: Difficulties
    favours: Annotated[dict[str, Difficulty], holding(1)]
    pools: Pools
    defence_abilities: Traits
    other_traits: tuple[str, ...] = ()
    simple_per_penalty: Positive
    lone_complex_penalty: bool
    successes_per_point: Positive
    attack: Attacks
    events: Events

    def traits(self) -> list[str]:
        pooled = (trait for pool in vars(self.pools).values() for trait in pool)
        backgrounds = (*self.base.plus, *self.base.less)
        return [
            *dict.fromkeys((*backgrounds, *pooled, *self.defence_abilities, *self.other_traits))
        ]
