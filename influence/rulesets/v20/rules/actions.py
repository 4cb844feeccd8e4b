"""The table of actions. To add one, give it a row here and an outcome in outcomes.py."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal


@dataclass(frozen=True)
class Spec:
    """One action. Code asks these fields, through `order.spec`, and does not test its name."""

    title: str
    about: str
    phrase: tuple[str, str]  # the verb, and the word that leads to its target
    by: str  # the kinds of asset that can do it, besides retainers
    pool: str  # what a retainer rolls
    names: tuple[str, ...] = ()  # what else it is called, besides its title
    aims: tuple[str, ...] = ()  # the kinds of target that it needs; none if any will do
    needs_place: bool = False
    duty: Literal["", "counterintel", "watch", "defend"] = ""  # the post that a guard takes
    resisted_by: Literal["", "notice", "resist", "fight"] = ""  # the target's pool
    is_strike: bool = False
    uses_force: bool = False  # it can be lethal
    finds: Literal["", "orders", "rumors", "clues"] = ""

    @property
    def is_hostile(self) -> bool:
        """It needs someone else as its target."""
        return bool(self.aims) and not self.duty

    @property
    def is_combat(self) -> bool:
        """Its own roll is a fight. A squad that holds a place watches first."""
        return self.uses_force and not self.needs_place


_ANYONE = ("character", "asset", "organisation", "unplaced")
_FIGHTING = "Dexterity + Brawl/Melee/Firearms"

# fmt: off
TABLE = {
    "gather": Spec("Gather information", "Ask a question, and have a storyteller answer it.",
        ("gathers information", "on "), "contact", "Perception + Investigation",
        ("gather info", "gather intel"), finds="orders"),
    "rumors": Spec("Listen for rumors", "Hear what is going round, true or not.",
        ("listens for rumors", "about "), "contact", "Perception + Investigation",
        ("listen for rumours", "rumours"), finds="rumors"),
    "act": Spec("Take an action", "Get something done in the city.",
        ("takes an action", "concerning "), "ally", "Manipulation + Subterfuge", ("take action",)),
    "uncover": Spec("Uncover assets", "Learn what someone holds, for your dossier.",
        ("uncovers the assets", "of "), "ally", "Manipulation + Subterfuge",
        ("uncover asset",), aims=_ANYONE, finds="clues"),
    "cripple": Spec("Cripple", "Ruin an asset or Resources from your dossier.",
        ("cripples", ""), "ally", "Manipulation + Subterfuge", ("cripple assets", "cripple asset"),
        aims=("asset", "resources"), resisted_by="resist", is_strike=True),
    "surveil": Spec("Surveil", "Follow someone, and learn what they do.",
        ("surveils", ""), "spy wraith", "Wits + Stealth",
        ("surveillance", "tracking", "track", "tail"), aims=_ANYONE, resisted_by="notice"),
    "monitor": Spec("Monitor", "Watch a place of yours for intruders.",
        ("monitors", ""), "spy wraith", "Perception + Alertness", needs_place=True, duty="watch"),
    "scout": Spec("Scout", "Look over a place.",
        ("scouts", "for signs of "), "spy wraith", "Wits + Stealth", needs_place=True),
    "counterintel": Spec("Counterintel", "Screen someone from those who pry.",
        ("runs counterintel", "for "), "spy", "Perception + Alertness",
        ("counterintelligence", "counter intelligence", "counter intel", "ci"),
        aims=("character", "organisation", "unplaced"), duty="counterintel"),
    "secure": Spec("Secure", "Hold a place of yours, by force if need be.",
        ("secures", ""), "backup", "Perception + Alertness", ("secure location", "defend holdings"),
        needs_place=True, duty="watch", uses_force=True),
    "defend": Spec("Defend", "Stand between someone and an attack.",
        ("defends", ""), "backup", _FIGHTING, ("defend target",),
        aims=("character", "asset", "unplaced"), duty="defend", uses_force=True),
    "attack": Spec("Attack", "Go after a character, or an asset from your dossier.",
        ("attacks", ""), "backup", _FIGHTING, ("attack target",),
        aims=("character", "asset"), resisted_by="fight", is_strike=True, uses_force=True),
}
# fmt: on
UNREAD = Spec("", "", ("", ""), "", "")  # stands in for an order that has no action yet
HELP = Spec("", "", ("helps", ""), "", "")  # stands in for an action that is lent: a plain roll

ACTIONS = tuple(TABLE)
GUARDS = tuple(action for action, spec in TABLE.items() if spec.duty)
WATCHES = tuple(action for action, spec in TABLE.items() if spec.duty == "watch")
STRIKES = tuple(action for action, spec in TABLE.items() if spec.is_strike)
NAMES = {name: a for a, spec in TABLE.items() for name in (a, spec.title.lower(), *spec.names)}

# The readers of house rules and stored orders check a Literal's values; mypy cannot compute one.
if TYPE_CHECKING:
    Action = str
    Purpose = str
else:
    Action = Literal[ACTIONS]
    Purpose = Literal[Action, "fight", "notice", "resist", "finance", "evade", "sneak", "broker"]
