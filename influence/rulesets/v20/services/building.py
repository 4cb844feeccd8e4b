"""An order put together from lists. What they offer is whatever the checks would pass."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from django.db import transaction

from influence.core import limits
from influence.core.actor import Actor
from influence.errors import Refusal
from influence.rulesets.v20.rules import aiming, checks, phrases, pools, spelling
from influence.rulesets.v20.rules.actions import Action
from influence.rulesets.v20.rules.world import Asset, Order, Target
from influence.rulesets.v20.services import orders, plans
from influence.rulesets.v20.services.orders import Outlook, Written
from influence.text.names import fold

Aim = tuple[Target | None, Target | None]  # whom, and where


@dataclass(frozen=True)
class Picks:
    """All by name, since row numbers would tell how much else there is in the city."""

    asset: str = ""
    action: str = ""
    target: str = ""
    at: str = ""
    influence: int = 0
    expertise: str = ""
    lethal: bool = False
    standing: bool = False
    text: str = ""


@dataclass(frozen=True)
class Offer:
    """`order` is the picks, less any that are not on offer. The key "" means none."""

    order: Order
    assets: Sequence[Asset]
    actions: Sequence[Action]
    targets: Mapping[str, Target | None]
    places: Mapping[str, Target | None]
    expertise: Sequence[str]
    most_influence: int
    can_be_lethal: bool
    can_stand: bool


class Builder:
    """For a new order, or with a number for one in the book. It knows only what its owner does."""

    def __init__(self, outlook: Outlook, number: int | None = None) -> None:
        self.outlook, self.world = outlook, outlook.world
        self.old = plans.given(outlook.book.get(number)) if number else None
        self._others = [order for order in outlook.live if order.number != number]
        aims = (aim for order in outlook.live for aim in (order.target, order.at) if aim)
        self._familiar = {
            *((aim.kind, aim.id) for aim in aims),
            *(("character", pk) for pk in self.world.characters),
            *(("place", pk) for pk in self.world.places),
        }

    def free_assets(self) -> list[Asset]:
        own = self.world.assets_of(self.outlook.me.id)
        return [asset for asset in own if self._is_legal(self._blank(asset))]

    def as_it_stands(self) -> Picks:
        old = self.old
        if old is None:
            return Picks()
        keys = {(each.kind, each.id): key for key, each in self._known().items()}
        target, at = (keys[aim.kind, aim.id] if aim else "" for aim in (old.target, old.at))
        asset, marks = self.world.assets[old.asset].name, (old.lethal, old.standing)
        return Picks(
            asset, old.action or "", target, at, old.influence, old.expertise, *marks, old.text
        )

    def offer(self, picks: Picks) -> Offer | None:
        """None if no asset is free."""
        assets = self.free_assets()
        if not assets:
            return None
        asset = next((each for each in assets if each.name == picks.asset), assets[0])
        known = self._known()
        places = {key: each for key, each in known.items() if self._is_a_place(each)}
        targets = {key: each for key, each in known.items() if key not in places}
        aims: list[Aim] = [(None, None), *((each, None) for each in self._unlike(targets))]
        aims += [(None, each) for each in self._unlike(places)]
        samples = self._samples(asset, aims)
        sample = samples.get(picks.action) or next(iter(samples.values()), self._blank(asset))

        whom, where = self._allowed(sample, "target", targets), self._allowed(sample, "at", places)
        named = dict.fromkeys((*asset.expertise, *asset.specialties.values()))
        expertise = [each for each in named if self._allows(sample, expertise=each)]
        dice = range(1, self.outlook.me.trait("Influence") + 1)
        most = max((each for each in dice if self._allows(sample, influence=each)), default=0)
        lethal, standing = self._allows(sample, lethal=True), self._allows(sample, standing=True)
        order = replace(
            sample,
            target=whom.get(picks.target),
            at=where.get(picks.at),
            expertise=picks.expertise if picks.expertise in expertise else "",
            influence=min(picks.influence, most),
            lethal=picks.lethal and lethal,
            standing=picks.standing and standing,
        )
        actions = [each.action for each in samples.values() if each.action]
        order = aiming.settled(self.world, order) if picks.target in whom else order
        return Offer(order, assets, actions, whom, where, expertise, most, lethal, standing)

    def exactly(self, picks: Picks) -> Order:
        """Nothing is corrected here, so that the checks can say what is wrong."""
        known = self._known()
        if any(key and key not in known for key in (picks.target, picks.at)):
            raise Refusal("That is not a name that you know. Choose one from the list.")
        order = replace(
            self._blank(phrases.own_asset(self.world, self.outlook.me.id, picks.asset)),
            number=self.old.number if self.old else self.outlook.book.free_number(),
            action=spelling.action(picks.action),
            target=known.get(picks.target),
            at=known.get(picks.at),
            influence=picks.influence,
            expertise=picks.expertise,
            lethal=picks.lethal,
            standing=picks.standing,
            text=limits.within(picks.text, limits.ORDER_TEXT_LENGTH, "The order's text"),
        )
        return aiming.settled(self.world, order)

    def _samples(self, asset: Asset, aims: Sequence[Aim]) -> dict[str, Order]:
        """For each action that has one, some legal order."""
        samples: dict[str, Order] = {}
        for action in pools.actions_of(asset, self.world.rules):
            bare = replace(self._blank(asset), action=action)
            tries = (replace(bare, target=target, at=at) for target, at in aims)
            if legal := next(filter(self._is_legal, tries), None):
                samples[action] = legal
        return samples

    def _allowed(
        self, order: Order, part: str, options: Mapping[str, Target]
    ) -> dict[str, Target | None]:
        """The options, and none at all, that could be the order's `target` or its `at`."""
        unlike = self._unlike(options)
        fine = {self._likeness(each) for each in unlike if self._allows(order, **{part: each})}
        blank: dict[str, Target | None] = {"": None} if self._allows(order, **{part: None}) else {}
        return blank | {key: each for key, each in options.items() if self._likeness(each) in fine}

    def _unlike(self, options: Mapping[str, Target]) -> Iterable[Target]:
        first: dict[tuple[str, ...], Target] = {}
        for each in options.values():
            first.setdefault(self._likeness(each), each)
        return first.values()

    def _likeness(self, target: Target) -> tuple[str, ...]:
        """The checks know nothing of a stranger or a strange place, so one can stand for all."""
        is_strange = target.kind in ("character", "place") and (
            (target.kind, target.id) not in self._familiar
        )
        return (target.kind,) if is_strange else (target.kind, target.id, target.label)

    def _known(self) -> dict[str, Target]:
        """A name that the old order kept as typed stays on offer."""
        old = (self.old.target, self.old.at) if self.old else ()
        return _keyed([*filter(None, old), *self.outlook.directory.targets()])

    def _is_a_place(self, target: Target) -> bool:
        return target.kind == "place" or (self.old is not None and target == self.old.at)

    def _blank(self, asset: Asset) -> Order:
        return Order(self.old.id if self.old else "", asset.owner, asset.id, None)

    def _allows(self, order: Order, **changes: object) -> bool:
        return self._is_legal(replace(order, **changes))  # type: ignore[arg-type]

    def _is_legal(self, order: Order) -> bool:
        try:
            settled = aiming.settled(self.world, order)
        except Refusal:
            return False
        faults = checks.order_faults(self.world, settled, self._others)
        return settled.action == order.action and next(faults, None) is None


@transaction.atomic
def write(actor: Actor, number: int | None, picks: Picks) -> Written:
    builder = Builder(orders.changing(actor), number)
    unchanged = f"Order {number} is unchanged." if number else "That order was not added."
    return orders.write(builder.outlook, builder.exactly(picks), unchanged)


def _keyed(targets: Iterable[Target]) -> dict[str, Target]:
    """Each thing once, in the order of their names. Namesakes are told apart by a mark."""
    distinct = {(each.kind, each.id): each for each in targets}
    keyed: dict[str, Target] = {}
    for target in sorted(distinct.values(), key=lambda each: (fold(each.label), each.kind)):
        key = f"{target.kind}:{target.label}"
        while key in keyed:
            key += "+"
        keyed[key] = target
    return keyed
