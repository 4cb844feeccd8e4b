"""Dice rolled by hand in a scene, by the rules of one of the ledger's rulesets."""

from influence.core import config
from influence.core.actor import Actor
from influence.cycles.ledger import turns
from influence.cycles.ledger.rulesets import Chosen
from influence.cycles.seam import SceneRoll
from influence.rolls import services as rolls
from influence.rolls.services import Occasion


def roll(actor: Actor, pool: str, occasion: Occasion) -> tuple[SceneRoll, str]:
    """Returns the roll and who saw it. The pool may begin with the name of a ruleset."""
    games = {game.key: game for game in config.parts(Chosen) if game.ruleset.roll_in_a_scene}
    first, _, rest = pool.strip().partition(" ")
    game, pool = (
        (games[first.lower()], rest)
        if first.lower() in games
        else (next(iter(games.values())), pool)
    )
    assert game.ruleset.roll_in_a_scene
    with turns.taking(game, actor, in_a_scene=True) as turn:
        rolled = game.ruleset.roll_in_a_scene(turn, pool)
        return rolled, rolls.show(actor, occasion, rolled.seen_as, rolled.result)
