"""The twelve actions, and the words for them."""

from typing import Literal, get_args

Action = Literal[
    "gather",
    "rumors",
    "act",
    "uncover",
    "cripple",
    "surveil",
    "monitor",
    "scout",
    "counterintel",
    "secure",
    "defend",
    "attack",
]
ACTIONS: tuple[Action, ...] = get_args(Action)

GUARDS = frozenset({"counterintel", "monitor", "secure", "defend"})
WATCHES = frozenset({"monitor", "secure"})
STRIKES = frozenset({"cripple", "attack"})

LONG_NAMES: dict[str, Action] = {
    "gather information": "gather",
    "gather info": "gather",
    "gather intel": "gather",
    "listen for rumors": "rumors",
    "listen for rumours": "rumors",
    "rumours": "rumors",
    "take an action": "act",
    "take action": "act",
    "uncover assets": "uncover",
    "uncover asset": "uncover",
    "cripple assets": "cripple",
    "cripple asset": "cripple",
    "surveillance": "surveil",
    "tracking": "surveil",
    "track": "surveil",
    "tail": "surveil",
    "counterintelligence": "counterintel",
    "counter intelligence": "counterintel",
    "counter intel": "counterintel",
    "secure location": "secure",
    "defend holdings": "secure",
    "defend target": "defend",
    "attack target": "attack",
}
NAMES: dict[str, Action] = {**{action: action for action in ACTIONS}, **LONG_NAMES}

# The verb, and the word that leads to its target.
PHRASES: dict[Action, tuple[str, str]] = {
    "gather": ("gathers information", "on "),
    "rumors": ("listens for rumors", "about "),
    "act": ("takes an action", "concerning "),
    "uncover": ("uncovers the assets", "of "),
    "cripple": ("cripples", ""),
    "surveil": ("surveils", ""),
    "monitor": ("monitors", ""),
    "scout": ("scouts", "for signs of "),
    "counterintel": ("runs counterintel", "for "),
    "secure": ("secures", ""),
    "defend": ("defends", ""),
    "attack": ("attacks", ""),
}
