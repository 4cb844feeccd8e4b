"""Looking up what an order names, among what its giver knows."""

from influence.errors import Refusal
from influence.rulesets.periphery.rules import holdings
from influence.rulesets.periphery.rules.state import Action, Periphery
from influence.text import names
from influence.text.arguments import UsageError, number
from influence.text.marks import mention
from influence.text.words import listed

_ROLLS_SPELLED = {"mobilize": "mobilise", "defense": "defence", "maintenance": "upkeep"}


def own_sphere(turn: Periphery, typed: str) -> str:
    """Someone with one sphere may leave it out."""
    held = {name: name for name in holdings.standing(turn, turn.actor).held}
    if not held:
        raise Refusal(
            f"You hold no points of influence. {mention('+influence')} says how to get some."
        )
    if not typed and len(held) == 1:
        return next(iter(held))
    if sphere := names.find(typed, held):
        return sphere
    lack = f"You hold no sphere {names.quoted(typed)}" if typed else "Say which sphere to use"
    raise UsageError(f"{lack}. You hold {listed(held)}.")


def known_sphere(turn: Periphery, typed: str) -> str:
    return names.pick_name(typed, holdings.known_spheres(turn, turn.actor), "You know of no sphere")


def own_action(turn: Periphery, typed: str) -> Action:
    wanted, own = number(typed, "the action"), turn.all(Action, turn.actor)
    for action in own:
        if action.number == wanted:
            return action
    have = f"Yours are {listed(str(each.number) for each in own)}." if own else "You have none."
    raise Refusal(f"You have no action {wanted}. {have}")


def roll(turn: Periphery, typed: str) -> str:
    rolls = {each: each for each in vars(turn.rules.pools)}
    return names.pick(typed, rolls | _ROLLS_SPELLED, "There is no roll")
