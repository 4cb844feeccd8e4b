"""A storyteller's verbs for characters and their actions."""

from collections.abc import Sequence
from dataclasses import replace

from influence.core import limits
from influence.core.actor import Role
from influence.cycles.seam import Person, Row
from influence.cycles.seam.reading import set_or_changed
from influence.errors import Refusal
from influence.rulesets.periphery.rules import events, holdings
from influence.rulesets.periphery.rules.state import (
    ALWAYS_COMPLEX,
    MOST,
    RULESET,
    Action,
    Periphery,
    Sphere,
)
from influence.text import names
from influence.text.arguments import number_between
from influence.text.marks import mention
from influence.text.screens import Quote


@RULESET.verb("points", role=Role.STORYTELLER)
def set_points(turn: Periphery, *, character: Person, sphere: str, points: str) -> None:
    """+influence/staff points <character>/<sphere> <points>[: <why>]

    Sets someone's points in a sphere, or with + or - changes them.

    Example: +influence/staff points Marlowe/Crime +1: A debt is called in.
    """
    who, held = character, holdings.standing(turn, character).points
    sphere = names.pick_name(sphere, [*holdings.spheres(turn), *held], "There is no sphere")
    was = held.get(sphere, 0)
    now = set_or_changed(was, points, "the points")
    holdings.gain(turn, who, sphere, number_between(str(now), "the total", 0, MOST) - was)
    turn.tell(who, f"Your {sphere} is now {now} (was {was})", prose=turn.text)
    turn.say(f"{turn.name(who)} has {holdings.points(now)} of {sphere} (was {was}).")


@RULESET.verb("sphere", role=Role.STORYTELLER)
def sphere(turn: Periphery, *, name: str, scope: str = "secret") -> None:
    """+influence/staff sphere <name> [open|secret]

    Adds a sphere, or changes whether it is open. Only those who hold a secret one know of it.

    Example: +influence/staff sphere Occult
    """
    name = limits.one_line(name, limits.NAME_LENGTH, "The name")
    if any(letter.isdigit() or letter in "/,:" for letter in name):
        raise Refusal("A sphere's name cannot hold a digit, slash, comma or colon. Choose another.")
    name = {names.fold(each): each for each in holdings.spheres(turn)}.get(names.fold(name), name)
    secret = turn.put(Sphere(name=name, secret=scope != "open")).secret
    turn.say(f"{name} is {'a secret' if secret else 'an open'} sphere.")


@RULESET.verb("pool", role=Role.STORYTELLER)
def pool(turn: Periphery, *, character: Person, roll: str, traits: Sequence[str] = ()) -> None:
    """+influence/staff pool <character>/mobilise|upkeep|defence|trace[: <traits>]

    Names the traits that someone rolls from now on. With none, they go back to the usual ones.

    Example: +influence/staff pool Marlowe/upkeep: Manipulation + Politics
    """
    who, chosen = character, tuple(traits)
    standing = holdings.standing(turn, who)
    turn.put(replace(standing, pools={**standing.pools, roll: chosen}))
    named = " + ".join(chosen) or "the usual one"
    turn.tell(who, f"Your {roll} pool is now {named}")
    turn.say(f"{turn.name(who)}'s {roll} pool is {named}.")


@RULESET.verb("pardon", role=Role.STORYTELLER)
def pardon(turn: Periphery, *, character: Person) -> None:
    """+influence/staff pardon <character>

    Clears someone's strain, the month's multitasking, and any bar on cultivating.

    Example: +influence/staff pardon Marlowe
    """
    turn.put(replace(holdings.standing(turn, character), strain=0, peak=0, barred=False))
    turn.tell(character, "Your upkeep penalties, and any bar on cultivating, are lifted")
    turn.say(f"{turn.name(character)} has a clean slate.")


@RULESET.verb("action", role=Role.STORYTELLER, reads_only=True)
def show(turn: Periphery, *, character: Person, number: int) -> None:
    """+influence/staff action <character>/<action>

    Shows an action's Frame. Actions go by the numbers that +influence <character> shows you.

    Example: +influence/staff action Marlowe/1
    """
    action = _action(turn, character, number)
    turn.say(f"{_whose(turn, action)}, in {action.sphere}:", Quote(action.frame))


@RULESET.verb("classify", role=Role.STORYTELLER)
def classify(turn: Periphery, *, character: Person, number: int, weight: str) -> None:
    """+influence/staff classify <character>/<action> simple|complex

    Changes how much a Boost or Block weighs in multitasking.

    Example: +influence/staff classify Marlowe/1 complex
    """
    action = _action(turn, character, number)
    if action.verb in (*ALWAYS_COMPLEX, "utility"):
        raise Refusal("Attack and Cultivate are always complex, and a favour is always simple.")
    turn.put(replace(action, complex=weight == "complex"))
    turn.tell(action.character, events.action_heading(turn, action), Row("Is now", weight))
    turn.say(f"{_whose(turn, action)} is {weight}.")


@RULESET.verb("stale", role=Role.STORYTELLER)
def stale(turn: Periphery, *, character: Person, number: int) -> None:
    """+influence/staff stale <character>/<action>[: <what has changed>]

    Asks for a fresh Frame. Until one is approved, the action keeps its points and rolls nothing.

    Example: +influence/staff stale Marlowe/1: The jobs figure has been debunked.
    """
    action = _action(turn, character, number)
    if action.state in ("waiting", "spent"):
        raise Refusal(f"{_whose(turn, action)} is {action.state}. Name one that is running.")
    turn.put(replace(action, stale=True))
    fresh = mention(f"+influence/add frame {action.number}: <text>")
    how = Row("Stale", f"It waits for a fresh Frame: {fresh}", "warn")
    turn.tell(action.character, events.action_heading(turn, action), how, prose=turn.text)
    turn.say(f"{_whose(turn, action)} waits for a fresh Frame.")


@RULESET.verb("halt", role=Role.STORYTELLER)
def halt(turn: Periphery, *, character: Person, number: int) -> None:
    """+influence/staff halt <character>/<action>[: <why>]

    Ends an action that the story has made moot, and frees its points.

    Example: +influence/staff halt Marlowe/1: The council is in recess.
    """
    holdings.end(turn, action := _action(turn, character, number))
    ended = Row("Ended", "By a storyteller. Its points are free.", "warn")
    turn.tell(action.character, events.action_heading(turn, action), ended, prose=turn.text)
    turn.say(f"{_whose(turn, action)} has ended.")


def _action(turn: Periphery, who: Person, wanted: int) -> Action:
    seen = events.seen_by_staff(turn, who)
    if not 1 <= wanted <= len(seen):
        name = turn.name(who)
        raise Refusal(f"{name} has no action {wanted}. {mention(f'+influence {name}')} lists them.")
    turn.concerns(*events.touched_by(turn, seen[wanted - 1]))
    return seen[wanted - 1]


def _whose(turn: Periphery, action: Action) -> str:
    return f"{turn.name(action.character)}'s action to {events.summary(turn, action)}"
