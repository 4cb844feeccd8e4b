"""The records. A pool stores only what is burned: what is held is read from whatever holds it."""

from collections.abc import Callable
from datetime import datetime
from functools import wraps
from typing import Annotated, Any, Literal, TypeAlias, TypeVar

from influence.cycles.seam import Person, Record, Ruleset, Turn
from influence.rulesets.tokens.rules.numbers import TOP_TIER, GiftName, Kind, Mode, Numbers
from influence.text.documents import between
from influence.text.names import fold
from influence.text.words import counted

MOST_TOKENS = 100

Count = Annotated[int, between(0, 10_000)]


class OfPool(Record):
    """Anything that belongs to one character's pool."""

    character: Person
    sphere: str
    mode: Mode

    @property
    def pool(self) -> str:
        return f"{self.sphere}/{self.mode}"

    def shares_pool(self, other: "OfPool") -> bool:
        return (self.character, fold(self.pool)) == (other.character, fold(other.pool))


class Pool(OfPool):
    identity = ("character", "sphere", "mode")
    rank: Count = 0
    burned: Count = 0
    bonus: Count = 0  # stolen, good for one use, and outside the rank
    spent: bool = False  # this week
    checked: bool = False  # this week
    cut_off: bool = False
    delay_hours: Count = 0

    @property
    def distance(self) -> str:
        if self.cut_off:
            return "cut off"
        return f"{counted(self.delay_hours, 'hour')} away" if self.delay_hours else ""


class Schemer(Record):
    identity = ("character",)
    character: Person
    ap: Count = 0
    bought_back: bool = False  # this week


class Gift(Record):
    """A blessing or a curse."""

    identity = ("character", "name")
    character: Person
    name: GiftName
    level: Annotated[int, between(1, 2)] = 1

    def __str__(self) -> str:
        return f"{self.name} II" if self.level == 2 else self.name


class Matter(OfPool):
    """What tokens are put into. A character's matters and leads share one series of numbers."""

    identity = ("character", "number")
    number: int
    tokens: Count = 0  # from the owner's pool
    bonus: Count = 0  # how many of those were stolen ones
    help: Count = 0
    helpers: tuple[Person, ...] = ()  # those invited
    plan: str = ""
    due: datetime | None = None

    @property
    def weight(self) -> int:
        return self.tokens + self.help


class Effect(Matter):
    how: Literal["burn", "lock"]
    benefit: Kind
    tier: Annotated[int, between(1, TOP_TIER)]
    state: Literal["arranging", "active", "lost"] = "active"
    weakened: Count = 0  # tiers lost in drawn contests
    used: Count = 0  # checks: in all for a burn, and this week for a lock
    refundable_until: datetime | None = None  # for a burn that its owner calls off
    watchers: tuple[Person, ...] = ()  # those who have had a lead on it, or clashed with it

    @property
    def bought_tier(self) -> int:
        """Help makes a single effect stronger, and otherwise buys copies."""
        return min(TOP_TIER, self.weight) if self.tokens == self.tier else self.tier

    @property
    def strength(self) -> int:
        return max(1, self.bought_tier - self.weakened)

    @property
    def is_a_debt(self) -> bool:
        return self.state == "lost" or (self.benefit == "money" and self.state == "active")

    def copies(self, rules: Numbers) -> int:
        return 1 + rules.copies_per_token * max(0, self.weight - self.bought_tier)

    def what(self, rules: Numbers) -> str:
        label, copies = rules.label(self.benefit, self.strength), self.copies(rules)
        weekly = " each week" if (self.benefit, self.how) == ("check", "lock") else ""
        return f"{label}{f' x{copies}' if copies > 1 else ''}{weekly}"


class Side(Matter):
    """One side of a bidding war. Each has its own number, so neither learns the other's."""

    foe: Person
    foe_number: int
    about: str
    defends: int | None = None  # the effect, on its owner's side
    standing: bool = False
    closed: bool = False
    assured: bool = False  # an Advantage Point passes its roll


class Support(OfPool):
    identity = ("character", "owner", "target", "sphere", "mode")
    owner: Person
    target: int
    tokens: Count
    weight: Count
    burned: bool = False


class Lead(Record):
    """What a character knows of someone else's matter: enough to oppose it, or to help it."""

    identity = ("character", "number")
    character: Person
    number: int
    owner: Person
    target: int
    about: str
    invited: bool = False


class Trail(Record):
    """A past overt act."""

    identity = ("character", "number")
    character: Person
    number: int
    at: datetime
    what: str


RULESET = Ruleset(
    "tokens",
    "Influence tokens",
    Numbers,
    records=[Pool, Schemer, Gift, Effect, Side, Support, Lead, Trail],
    traits=Numbers.traits,
    defaults=__package__,
    undo=True,
)

Tokens: TypeAlias = Turn[Numbers]
Handler = TypeVar("Handler", bound=Callable[..., None])

ORDERS: list[str] = []


def acting(turn: Tokens) -> Person:
    """Whose order this is: the actor's, or that of an NPC for whom a storyteller gives it."""
    return Person(turn.acting_for or turn.actor)


def order(*names: str, **options: Any) -> Callable[[Handler], Handler]:
    """A player's verb, which a storyteller can also give for an NPC. Its handler is told whose."""

    def add(handler: Handler) -> Handler:
        @wraps(handler)
        def for_whoever_acts(turn: Tokens, **values: Any) -> None:
            handler(turn, acting(turn), **values)

        RULESET.verb(*names, **options)(for_whoever_acts)
        ORDERS.append(names[0])
        return handler

    return add
