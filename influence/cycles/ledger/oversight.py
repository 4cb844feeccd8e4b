"""A storyteller's view of who is moving against whom."""

from influence.audit import services as audit
from influence.core import config
from influence.core.actor import Actor, Role
from influence.cycles import away
from influence.cycles.ledger import turns
from influence.cycles.ledger.rulesets import Chosen
from influence.cycles.seam import Conflict
from influence.text.names import fold


def conflicts(actor: Actor, about: str) -> list[Conflict]:
    """Leaves out any that concern the storyteller's own characters."""
    actor.require(Role.STORYTELLER)
    turns.catch_all_up(actor.now)
    found = []
    for game in config.parts(Chosen):
        turn = turns.reading(game, actor)
        found += [each for each in game.ruleset.find_conflicts(turn) if turn.may_see(*each.people)]
    audit.record(actor, "read", "read the conflicts")
    absent = away.remarks(actor.now)
    return [
        each._replace(how=each.how + "".join(f" [{absent[p]}]" for p in each.people if p in absent))
        for each in found
        if fold(about) in fold(f"{each.who} {each.against}")
    ]
