"""A player's own chances. It loads only what is theirs, and no ruling."""

from influence.core.actor import Actor
from influence.rulesets.v20.rules import odds, phrases
from influence.rulesets.v20.rules.odds import Chances, Contender
from influence.rulesets.v20.services import loading, orders, plans
from influence.text.arguments import as_number


def chances(actor: Actor, typed: str) -> Chances:
    rules = loading.rules()
    question = odds.read_question(typed, rules)
    return odds.answer(question, _contender(actor, question.subject), rules)


def _contender(actor: Actor, typed: str) -> Contender:
    if plain := odds.of_dice(typed):
        return plain
    outlook = orders.reading(actor)
    world = outlook.world
    if (number := as_number(typed)) is not None:
        return odds.of_order(world, plans.given(outlook.book.get(number)))
    return odds.of_asset(world, phrases.own_asset(world, outlook.me.id, typed))
