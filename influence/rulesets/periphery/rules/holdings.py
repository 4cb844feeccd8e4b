"""A character's points: how many are Base, which are free, and gaining and losing them."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from influence.cycles.seam import Person
from influence.errors import Refusal
from influence.rulesets.periphery.rules.state import Action, Periphery, Review, Sphere, Standing
from influence.text.words import counted, listed


def standing(turn: Periphery, person: Person) -> Standing:
    return turn.get(Standing, person) or Standing(character=person)


def spheres(turn: Periphery) -> dict[str, bool]:
    """Maps every sphere to whether it is secret."""
    shipped = {name: kind == "secret" for name, kind in turn.rules.spheres.items()}
    return shipped | {each.name: each.secret for each in turn.all(Sphere)}


def known_spheres(turn: Periphery, person: Person) -> list[str]:
    in_the_open = {name for name, secret in spheres(turn).items() if not secret}
    return sorted(in_the_open | standing(turn, person).held.keys())


def base_size(turn: Periphery, person: Person) -> int:
    base = turn.rules.base
    return max(0, base.points + rated(turn, person, base.plus) - rated(turn, person, base.less))


def starting_points(turn: Periphery, person: Person) -> int:
    earned = turn.rules.starting_points + rated(turn, person, turn.rules.base.plus)
    return min(earned, base_size(turn, person))


def rated(turn: Periphery, person: Person, traits: Iterable[str]) -> int:
    return sum(turn.trait(person, trait) for trait in traits)


def periphery(turn: Periphery, person: Person) -> int:
    return max(0, sum(standing(turn, person).points.values()) - base_size(turn, person))


def set_aside(actions: Iterable[Action], sphere: str) -> int:
    return sum(each.wanted for each in actions if each.sphere == sphere and each.state != "paused")


def free(turn: Periphery, person: Person, sphere: str) -> int:
    held = standing(turn, person).points.get(sphere, 0)
    return held - set_aside(turn.all(Action, person), sphere)


def require_free(turn: Periphery, sphere: str, wanted: int) -> None:
    if wanted > (idle := free(turn, turn.actor, sphere)):
        raise Refusal(
            f"You have {points(max(0, idle))} free in {sphere}, and that needs {wanted}. "
            "Use fewer, or demobilize or retask some."
        )


def movable(turn: Periphery, source: Action) -> int:
    promised = sum(a.moving for a in turn.all(Action, turn.actor) if a.source == source.number)
    return max(0, source.mobilised - promised) if source.state == "running" else 0


def require_movable(turn: Periphery, source: Action, sphere: str, wanted: int) -> None:
    if source.sphere != sphere:
        raise Refusal(f"Action {source.number} is in {source.sphere}. Points keep their sphere.")
    if wanted > (most := movable(turn, source)):
        raise Refusal(
            f"Action {source.number} has {points(most)} to retask, and that needs {wanted}. "
            "Only mobilised points can be retasked."
        )


def gain(turn: Periphery, person: Person, sphere: str, number: int) -> None:
    """A negative number is a loss."""
    before = standing(turn, person)
    after = {**before.points, sphere: before.points.get(sphere, 0) + number}
    turn.put(replace(before, points=after))
    if number < 0:
        _shrink_actions(turn, person, sphere)


def lose(turn: Periphery, person: Person, number: int, first: str = "") -> str:
    """Takes points from `first` while it lasts, then from the largest sphere. Says what went."""
    lost = Counter[str]()
    for _ in range(number):
        if held := standing(turn, person).held:
            sphere = first if first in held else max(held, key=held.__getitem__)
            gain(turn, person, sphere, -1)
            lost[sphere] += 1
    return listed(f"{points(count)} of {sphere}" for sphere, count in lost.items())


def lose_periphery(turn: Periphery, person: Person, number: int, first: str = "") -> str:
    return lose(turn, person, min(number, periphery(turn, person)), first)


def end(turn: Periphery, action: Action) -> None:
    """Points that were to be retasked from it are mobilised in the ordinary way instead."""
    turn.drop(action)
    turn.retire(action.character, "action", action.number)
    if action.state == "waiting" or action.new_frame:
        turn.cancel(Review.of(action))
    for other in turn.all(Action, action.character):
        if other.source == action.number:
            more = min(other.moving, max(0, free(turn, other.character, other.sphere)))
            keep(turn, replace(other, wanted=other.wanted + more, source=0, moving=0))


def keep(turn: Periphery, action: Action) -> None:
    """Stores the action, or ends it if it has no points left and none coming."""
    if action.wanted or action.moving:
        turn.put(replace(action, mobilised=min(action.mobilised, action.wanted)))
    else:
        end(turn, action)


def points(number: int) -> str:
    return counted(number, "point")


def _shrink_actions(turn: Periphery, person: Person, sphere: str) -> None:
    """Takes lost points from actions: unmobilised ones first, and the newest action's first."""
    while free(turn, person, sphere) < 0:
        using = [each for each in turn.all(Action, person) if set_aside([each], sphere)]
        action = max(using, key=lambda each: (each.wanted > each.mobilised, each.number))
        keep(turn, replace(action, wanted=action.wanted - 1))
