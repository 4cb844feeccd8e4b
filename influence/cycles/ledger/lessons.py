"""Help on the verbs and topics of the rulesets in play, written with this game's numbers."""

from influence.core import config
from influence.core.actor import Role
from influence.cycles.ledger import orders
from influence.cycles.ledger.rulesets import Chosen
from influence.cycles.seam.ruleset import Verb
from influence.text import names
from influence.text.marks import mention
from influence.text.screens import GAP, Block, Fields, Heading, Screen, Text, hint


def index(role: Role) -> Screen:
    blocks: list[Block] = []
    for game in config.parts(Chosen):
        blocks.append(Heading(game.ruleset.title))
        blocks += [block for verb in _verbs(game, role) for block in verb.help.in_brief()]
        if topics := [(topic.names[0], topic.summary) for topic in game.ruleset.topics]:
            blocks += [Heading(f"{game.ruleset.title}: the rules"), Fields(topics)]
    more = (
        f"{mention('+influence/help <verb or topic>')} explains one. "
        f"{mention('+influence/odds <order>')} tries an order out."
    )
    return Screen([*blocks, GAP, hint(more)], "What you can do")


def explain(role: Role, typed: str) -> Screen:
    """Shows every verb and topic of that name, since rulesets may share one."""
    fix = f"{mention('+influence/verbs')} lists them."
    name = names.pick_name(typed, _names(role), "There is no verb or topic", fix)
    blocks: list[Block] = []
    for game in config.parts(Chosen):
        for topic in (each for each in game.ruleset.topics if name in each.names):
            for part in topic.write(game.numbers):
                blocks += [Text(part) if isinstance(part, str) else part, GAP]
            others = (each.names[0] for each in game.ruleset.topics if each is not topic)
            blocks += [hint(f"Other topics: {', '.join(others) or 'none'}."), GAP]
        for verb in (each for each in _verbs(game, role) if name in each.names):
            blocks += [*verb.help.in_full(), GAP]
    return Screen(blocks[:-1], f"Help: {name}")


def explained(role: Role, typed: str) -> Screen | None:
    """For +influence/help, which goes on to its switches if no verb or topic is meant."""
    return explain(role, typed) if names.matches(typed, _names(role)) else None


def _verbs(game: Chosen, role: Role) -> list[Verb]:
    offered = (*orders.verbs(role, for_staff=False), *orders.verbs(role, for_staff=True))
    return [verb for each, verb in offered if each is game]


def _names(role: Role) -> list[str]:
    games = config.parts(Chosen)
    topics = (name for game in games for topic in game.ruleset.topics for name in topic.names)
    verbs = (name for game in games for verb in _verbs(game, role) for name in verb.names)
    return list(dict.fromkeys((*topics, *verbs)))
