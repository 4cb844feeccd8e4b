"""The commands that the ledger supplies in a game where no windowed ruleset has them."""

import re
from collections.abc import Sequence
from dataclasses import replace

from influence.core.actor import Actor, Role
from influence.core.dispatch import Command, Switch
from influence.cycles.ledger import journals, orders, scenes, screens
from influence.cycles.ledger.rulesets import Chosen
from influence.cycles.windows.commands import oversight
from influence.rolls import commands as rolls
from influence.text import arguments
from influence.text.help import Help
from influence.text.screens import Quote, Screen, reply

ASSETS = Command("+assets", "What a character holds in this game's rules.")
CYCLE = Command("+cycle")

_DIFFICULTY = re.compile(r"= ?([0-9]+)\b")  # a bare number is not a request's
_AUDIENCE = "End it with =<names> or =job <n> to show it only there, and # <reason> to say why."
_OTHER_DICE = "To roll another ruleset's dice, put its name first."


@ASSETS.switch("")
def assets(actor: Actor, typed: str) -> Screen:
    """+assets [<character>]

    Shows what you hold, and what you have under way. A storyteller can add a character's name.

    Example: +assets
    """
    whose, parts = orders.sheets(actor, typed)
    return screens.holdings(f"What {whose} holds", parts)


@CYCLE.switch("tell", role=Role.STORYTELLER)
def tell(actor: Actor, typed: str) -> Screen:
    """+cycle/tell <character>=<text>

    Adds your words to someone's report, which they can read at once.

    Example: +cycle/tell Tamsin=A courier asks for you by name.
    """
    name, text = arguments.split(typed, "=", "Give a character, an equals sign, and the text.")
    return reply(f"Added to {journals.tell(actor, name, text).name}'s report.", Quote(text))


@CYCLE.switch("news", role=Role.STORYTELLER)
def news(actor: Actor, typed: str) -> Screen:
    """+cycle/news <text>

    Adds to the news, which everyone can read at once.

    Example: +cycle/news The river has burst its banks.
    """
    journals.announce(actor, arguments.required(typed, "Give the news."))
    return reply("Added to the public news.", Quote(typed))


CYCLE.switch("plot", role=Role.STORYTELLER)(oversight.plot)


def commands(games: Sequence[Chosen]) -> list[Command]:
    rollers = [game.ruleset.roll_in_a_scene for game in games if game.ruleset.roll_in_a_scene]
    if not rollers:
        return [ASSETS, CYCLE]
    own = Help.of(rollers[0])
    more = [_AUDIENCE, *[_OTHER_DICE] * (len(rollers) > 1)]
    described = replace(own, paragraphs=(*own.paragraphs, *more))
    roll = Command("+roll", "Rolls this game's dice in a scene.")
    roll.switches.append(Switch(("",), Role.PLAYER, _roll, described))
    roll.switch("log", "history")(rolls.log)
    return [ASSETS, CYCLE, roll]


def _roll(actor: Actor, typed: str) -> Screen:
    pool, occasion = rolls.pool_and_occasion(_DIFFICULTY.sub(r" vs \1", typed, count=1))
    return screens.scene_roll(*scenes.roll(actor, pool, occasion))
