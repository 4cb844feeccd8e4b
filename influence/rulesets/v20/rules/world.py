"""The frozen world that the rules work on. Ids are opaque; names are for people."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from typing import Literal

from influence.rulesets.v20.rules.actions import HELP, TABLE, UNREAD, Action, Spec
from influence.rulesets.v20.rules.settings import Rules
from influence.rulesets.v20.rules.tables import Kind

Stance = Literal["evade", "fight"]
Word = Literal["", "succeeds", "fails", "scene"]
Harm = Literal["disabled", "destroyed"]
State = Literal["ready", "pending", "disabled", "destroyed", "gone"]
TargetKind = Literal["character", "asset", "resources", "organisation", "place", "area", "unplaced"]


@dataclass(frozen=True, slots=True)
class Asset:
    id: str
    owner: str
    name: str
    kind: Kind
    level: int
    areas: tuple[str, ...] = ()
    expertise: tuple[str, ...] = ()
    merits: dict[str, int] = field(default_factory=dict)
    stats: dict[str, int] = field(default_factory=dict)
    specialties: dict[str, str] = field(default_factory=dict)  # trait: specialty
    sees_spirits: bool = False
    animal: bool = False
    ghoul_age: int | None = None
    hired: bool = False
    state: State = "ready"
    until: datetime | None = None  # when it returns, or its slot reopens
    sharers: tuple[str, ...] = ()  # who may give it orders, besides its owner
    # The next two are only in one player's world, where an asset shared with them counts as theirs.
    lender: str = ""  # the name of its true owner
    taken: int = 0  # how many of its actions others have used

    @property
    def exists(self) -> bool:
        return self.state in ("ready", "disabled")

    @property
    def holds_slot(self) -> bool:
        return not (self.hired or self.lender) and self.state in ("ready", "disabled", "destroyed")


@dataclass(frozen=True, slots=True)
class Character:
    id: str
    name: str
    stats: dict[str, int] = field(default_factory=dict)
    areas: tuple[str, ...] = ()
    stance: Stance = "evade"
    sees_spirits: bool = False
    npc: bool = False
    secret: bool = False
    active: bool = True
    offstage: bool = False  # a storyteller's own login, with no sheet
    resources_lost: int = 0
    brokered_area: str = ""
    brokered_dice: int = 0
    spent_in_scenes: int = 0
    brokered_spent_in_scenes: int = 0

    def trait(self, name: str) -> int:
        return self.stats.get(name, 0)

    @property
    def resources(self) -> int:
        return max(0, self.trait("Resources") - self.resources_lost)

    @property
    def areas_in_force(self) -> tuple[str, ...]:
        return self.areas[: self.trait("Influence")]


@dataclass(frozen=True, slots=True)
class Place:
    id: str
    name: str
    owners: tuple[str, ...] = ()
    guests: tuple[str, ...] = ()
    size: int = 0
    countermeasures: int = 0
    vigilance: int = 0
    secret: bool = False

    def welcomes(self, character: str) -> bool:
        return character in self.owners or character in self.guests

    @property
    def dots(self) -> int:
        return self.size + self.countermeasures + self.vigilance


@dataclass(frozen=True, slots=True)
class Organisation:
    id: str
    name: str
    members: tuple[str, ...] = ()
    secret: bool = False


@dataclass(frozen=True, slots=True)
class Clue:
    """One dossier entry: a copy of what was learned. `owner` is blank where that was not."""

    kind: Literal["asset", "resources", "place", "area", "character", "organisation"]
    subject: str
    name: str
    detail: str
    owner: str = ""
    owner_name: str = ""
    asset_kind: Kind | None = None

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.subject}:{self.owner}"

    @property
    def label(self) -> str:
        personal = self.owner and self.kind in ("asset", "resources")
        return f"{self.owner_name}/{self.name}" if personal else self.name

    def is_of(self, target: "Target | None") -> bool:
        return target is not None and (self.kind, self.subject) == (target.kind, target.id)


@dataclass(frozen=True, slots=True)
class Rumour:
    """Whether it is true is not here, so that nothing a player sees can depend on that."""

    id: str
    topic: str  # an area, or "organisation:<id>"
    text: str
    grade: int = 1  # the least that hears it


@dataclass(frozen=True, slots=True)
class Target:
    """`label` is the name as the order's owner knows it. For Resources, `id` is the character."""

    kind: TargetKind
    id: str
    label: str


@dataclass(frozen=True, slots=True)
class Project:
    """Its progress is not here, so that no roll and no replay can depend on an earlier cycle's."""

    id: str
    name: str
    team: tuple[str, ...] = ()  # its owner and their partners
    rivals: tuple[str, ...] = ()
    underway: bool = True


@dataclass(frozen=True, slots=True)
class Effort:
    """The project that an order's successes count toward, or against."""

    project: str
    name: str
    against: bool = False

    def __str__(self) -> str:
        return f"{'against' if self.against else 'toward'} {self.name}"


@dataclass(frozen=True, slots=True)
class Choice:
    """One whole reading of an action."""

    action: Action
    target: Target | None = None
    at: Target | None = None
    lethal: bool = False
    standing: bool = False

    @classmethod
    def of(cls, order: "Order") -> "Choice":
        assert order.action is not None
        return cls(order.action, order.target, order.at, order.lethal, order.standing)

    def applied_to(self, order: "Order") -> "Order":
        return replace(
            order,
            action=self.action,
            target=self.target,
            at=self.at,
            lethal=self.lethal,
            standing=self.standing,
            choices=(),
        )


@dataclass(frozen=True, slots=True)
class Order:
    """With no `action`, its owner or a storyteller has yet to say what it is."""

    id: str
    owner: str
    asset: str
    action: Action | None
    number: int = 0
    target: Target | None = None
    at: Target | None = None
    influence: int = 0
    expertise: str = ""
    lethal: bool = False
    standing: bool = False
    text: str = ""
    receipt: str = ""
    choices: tuple[Choice, ...] = ()  # what its words may mean, likeliest first
    effort: Effort | None = None
    lent_to: Target | None = None  # the character whose order it helps, in place of acting
    helpers: tuple[Target, ...] = ()  # the characters whose lent actions it takes
    # The rest are a storyteller's to set.
    difficulty: int | None = None
    modifier: int = 0
    target_expertise: str = ""
    target_modifier: int = 0
    traits: str = ""  # a retainer's pool, in place of the default
    facts: tuple[str, ...] = ()  # keys of the clues to uncover first
    word: Word = ""  # what comes of it, in place of the dice
    grade: int = 0  # how well it succeeds by that word; for a strike, the margin
    allowed: bool = False  # a lent action counts only with this leave

    @property
    def spec(self) -> Spec:
        if self.action is None:
            return UNREAD
        return HELP if self.lent_to else TABLE[self.action]

    @property
    def aims(self) -> list[Target]:
        """Its target and place, and those of each reading that is still open."""
        offered = [aim for choice in self.choices for aim in (choice.target, choice.at)]
        return [aim for aim in (self.target, self.at, *offered) if aim]

    @property
    def is_guard(self) -> bool:
        return bool(self.spec.duty)


@dataclass(frozen=True)
class World:
    """The whole city, or only the part that one player knows."""

    rules: Rules
    characters: Mapping[str, Character]
    assets: Mapping[str, Asset] = field(default_factory=dict)
    places: Mapping[str, Place] = field(default_factory=dict)
    organisations: Mapping[str, Organisation] = field(default_factory=dict)
    dossiers: Mapping[str, tuple[Clue, ...]] = field(default_factory=dict)
    rumours: tuple[Rumour, ...] = ()
    heard: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    projects: Mapping[str, Project] = field(default_factory=dict)

    def assets_of(self, owner: str) -> list[Asset]:
        return self._assets_by_owner.get(owner, [])

    def places_of(self, owner: str) -> list[Place]:
        return self._places_by_owner.get(owner, [])

    def dossier(self, reader: str) -> tuple[Clue, ...]:
        return self.dossiers.get(reader, ())

    def full_name(self, asset: Asset) -> str:
        return f"{self.characters[asset.owner].name}/{asset.name}"

    def place_of(self, order: Order) -> Place | None:
        return self.places.get(order.at.id) if order.at and order.at.kind == "place" else None

    def person_behind(self, target: Target | None) -> str | None:
        """The character who is the target, or whose asset or Resources it is."""
        if target and target.kind == "asset" and target.id in self.assets:
            return self.assets[target.id].owner
        return target.id if target and target.kind in ("character", "resources") else None

    def areas_heard_by(self, order: Order) -> tuple[str, ...]:
        return self.assets[order.asset].areas or self.characters[order.owner].areas_in_force

    def still_exists(self, target: Target) -> bool:
        if target.kind in ("area", "unplaced"):
            return True
        if target.kind in ("place", "organisation"):
            return target.id in (self.places if target.kind == "place" else self.organisations)
        person = self.characters.get(self.person_behind(target) or "")
        if person is None or not person.active:
            return False
        return target.kind != "asset" or self.assets[target.id].exists

    @cached_property
    def _assets_by_owner(self) -> dict[str, list[Asset]]:
        grouped = defaultdict(list)
        for asset in self.assets.values():
            grouped[asset.owner].append(asset)
        return grouped

    @cached_property
    def _places_by_owner(self) -> dict[str, list[Place]]:
        grouped = defaultdict(list)
        for place in self.places.values():
            for owner in place.owners:
                grouped[owner].append(place)
        return grouped
