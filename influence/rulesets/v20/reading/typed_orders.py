"""Reads the line after +influence/add: by its grammar if it fits, and otherwise as prose."""

import re
from collections.abc import Sequence
from dataclasses import replace

from influence.errors import Refusal
from influence.rulesets.v20.reading.forms import actions, parser, sharing
from influence.rulesets.v20.reading.forms.reader import Held
from influence.rulesets.v20.reading.forms.roster import Roster
from influence.rulesets.v20.reading.prose.reader import read_prose
from influence.rulesets.v20.rules import phrases
from influence.rulesets.v20.rules.actions import NAMES
from influence.rulesets.v20.rules.directory import Directory
from influence.rulesets.v20.rules.world import Order, World
from influence.text.arguments import UsageError
from influence.text.names import fold

_DICE = re.compile(r" \+ ?([0-9]{1,2})\b")
_OWN, _PHRASE = re.compile(r"(?:my|our) "), re.compile(r"(?:my|our) |[a-z]+ [a-z]")
_LONGEST_NAME = 4  # words


def read(
    world: World,
    directory: Directory,
    blank: Order,
    typed: str,
    others: Sequence[Order],
    *,
    editing: bool = False,
) -> tuple[Order, list[str]]:
    """The order, and anything to tell the player about how it was read."""
    typed = typed if editing else _with_its_equals(world, blank.owner, typed)
    name, equals, _ = typed.partition(":")[0].partition("=")
    words = typed[len(name) + 1 :].strip() if equals else typed
    try:
        order = phrases.read_order(world, directory, blank, typed, editing=editing)
    except Refusal:
        if _names_its_action(words) or len(words.split()) < 3 or not (equals or editing):
            raise
    else:
        if not (_aims_at_a_sentence(order, directory) or _is_idiom(world, directory, order, words)):
            return order, []

    asset = phrases.own_asset(world, blank.owner, name) if equals else world.assets[blank.asset]
    said = {"asset": asset.name, "prose": words}
    if spent := _DICE.search(words.partition(":")[0]):
        said["influence"] = spent[1]
    roster = Roster(world, blank.owner, directory)
    action = actions.read(said, roster)
    sharing.give_out({blank.number: action}, (), roster)
    actions.check(action, blank.number, world, others)
    if action.order is None:
        raise Refusal(" ".join(action.faults))
    return replace(action.order, id=blank.id), list(actions.doubts(action, action.order, world))


def from_held(world: World, directory: Directory, owner: str, held: Held, typed: str) -> Order:
    """A form's faulty action as an order to edit, so that its words are kept."""
    form = parser.parse(held.words, Roster(world, owner, directory))
    text = "\n".join(said.get("prose", "") for said in form.actions.values())
    if held.asset not in world.assets and "=" not in typed.partition(":")[0]:
        raise UsageError(f"Action {held.number} needs an asset too: <asset>=<action>.")
    return Order("", owner, held.asset, None, held.number, text=text)


def _with_its_equals(world: World, owner: str, typed: str) -> str:
    """A line that starts with an asset's name, in whole words, may leave out the equals sign."""
    if "=" in typed.partition(":")[0]:
        return typed
    own = {f" {fold(asset.name)} " for asset in world.assets_of(owner) if asset.state != "gone"}
    for length in range(_LONGEST_NAME, 0, -1):
        *first, rest = typed.split(maxsplit=length) or [""]
        name = " ".join(first).rstrip(",:")
        if fold(name) not in ("", "the") and any(f" {fold(name)} " in each for each in own):
            return f"{name}={rest}"
    return typed


def _names_its_action(words: str) -> bool:
    """Whether a short line follows the grammar, so that its refusal is the useful answer."""
    head = fold(words.partition(":")[0]).split()
    named = any(" ".join(head[:length]) in NAMES for length in (1, 2, 3))
    return (named and len(head) <= 10) or not head or head[0].startswith(("+", "using"))


def _is_idiom(world: World, directory: Directory, order: Order, words: str) -> bool:
    """The grammar takes "watch my back" for a tail on someone called "my back"."""
    phrase = _OWN if _names_its_action(words) else _PHRASE
    is_loose = any(aim.kind == "unplaced" and phrase.match(aim.label) for aim in order.aims)
    has_options = order.lethal or order.standing or order.expertise  # which prose would lose
    if not is_loose or order.spec.is_strike or has_options or words.startswith(("at ", "+")):
        return False
    meaning = read_prose(world, directory, world.assets[order.asset], words.partition(":")[0])
    if not meaning.choices or meaning.beyond:
        return False
    other = meaning.choices[0].applied_to(order)
    finds_a_name = any(aim.kind != "unplaced" and aim not in order.aims for aim in other.aims)
    return other.action != order.action or finds_a_name


def _aims_at_a_sentence(order: Order, directory: Directory) -> bool:
    """The grammar keeps an unknown name as typed, but "Cole, but stay hidden" is no name."""
    unknown = [aim.label for aim in (order.target, order.at) if aim and aim.kind == "unplaced"]
    if order.action and order.spec.is_strike:
        return any("," in label or len(label.split()) > _LONGEST_NAME for label in unknown)
    return any(
        len(label.split()) > _LONGEST_NAME or (directory.mentions(label) and "'s " not in label)
        for label in unknown
    )
