"""How far a change to some orders reaches, so that a recount can leave the rest of a cycle alone.

This mirrors rules/resolver.py, and may err only by including too much. A rule that lets one order
affect another, or tell someone new, needs a line in `_ties`.
"""

from collections.abc import Callable, Iterable, Sequence
from operator import attrgetter
from typing import NamedTuple

from influence.cycles.windows.ruleset import Reach, Sketch
from influence.rulesets.v20.rules.actions import TABLE, UNREAD
from influence.rulesets.v20.rules.world import World

Post = tuple[str, str]  # where orders meet: a person, place or organisation, or someone's help


class _Ties(NamedTuple):
    order: int
    owner: str
    tells: list[str]  # whose reports it may add to, besides those of the guards that it meets
    holds: list[Post]  # it may sway any order that passes one of these
    passes: list[Post]
    spies_on: str  # the character whose orders its result may list


_HOLDS, _PASSES = attrgetter("holds"), attrgetter("passes")


def of(world: World, counting: Sequence[Sketch], earlier: Sequence[Sketch]) -> Reach:
    """`earlier` has the changed orders as they were. They need not count, then or now."""
    everything = [_ties(world, each) for each in (*counting, *earlier)]
    changed = {each.pk for each in earlier}
    owners = {str(each.character_id) for each in earlier}

    def swaying(some: list[_Ties]) -> list[_Ties]:
        return _linked(some, _PASSES, everything, _HOLDS)

    def swayed(some: list[_Ties]) -> list[_Ties]:
        return _linked(some, _HOLDS, everything, _PASSES)

    moved = swayed([each for each in everything if each.order in changed])
    readers = {who for each in swaying(moved) for who in each.tells}
    readers |= {each.owner for each in everything if each.spies_on in owners}

    needed = swaying(swayed([each for each in everything if not readers.isdisjoint(each.tells)]))
    watched = {each.spies_on for each in needed if each.owner in readers}
    needed += [each for each in everything if each.owner in watched]
    return Reach(frozenset(map(int, readers)), frozenset(each.order for each in needed))


def _linked(
    found: list[_Ties],
    outward: Callable[[_Ties], list[Post]],
    everything: Iterable[_Ties],
    inward: Callable[[_Ties], list[Post]],
) -> list[_Ties]:
    """Adds the orders that share a post with those found, until there are no more."""
    posts: set[Post] = set()
    more = found
    while fresh := {post for each in more for post in outward(each)} - posts:
        posts |= fresh
        more = [each for each in everything if not fresh.isdisjoint(inward(each))]
        found = found + more
    return found


def _ties(world: World, order: Sketch) -> _Ties:
    """Reads the stored JSON, since to make every order of a large cycle would double the time."""
    content, owner = order.content, str(order.character_id)
    spec = TABLE.get(content["action"], UNREAD)
    posts: list[Post] = []
    victims: list[str] = []
    for aim in filter(None, (content.get("target"), content.get("at"))):
        kind, pk = aim["kind"], aim["id"]
        if kind == "place" and pk in world.places:
            victims += world.places[pk].owners
        elif kind == "asset" and pk in world.assets:
            victims += world.assets[pk].sharers
            kind, pk = "character", world.assets[pk].owner
        if kind in ("character", "resources"):
            victims.append(pk)
            kind = "character"
        posts.append((kind, pk))

    asset = world.assets.get(content["asset"])
    tells = [owner, asset.owner, *asset.sharers] if asset else [owner]
    if helped := content.get("lent_to"):
        return _Ties(order.pk, owner, tells + victims, [("help", helped["id"])], posts, "")
    if spec.duty:
        return _Ties(order.pk, owner, tells, posts, [], "")
    # Help goes to the first of its taker's orders that asks for it, so these sway each other.
    asks = [("help", owner)] if content.get("helpers") else []
    target = content.get("target")
    is_spying = spec.finds == "orders" and target and target["kind"] == "character"
    spies_on = content["target"]["id"] if is_spying else ""
    return _Ties(order.pk, owner, tells + victims, asks, posts + asks, spies_on)
