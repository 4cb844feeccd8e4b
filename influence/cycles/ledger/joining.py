"""One +influence and one +cycle, whichever rulesets a game has chosen."""

from collections.abc import Callable
from dataclasses import replace

from influence import config
from influence.actor import Actor, Role
from influence.cycles.commands.arguments import name_and_number
from influence.cycles.ledger import commands, orders, questions
from influence.cycles.ruleset import ruleset
from influence.dispatch import Command, Handler, Switch
from influence.errors import Refusal
from influence.text.screens import GAP, Screen, Text

_LEDGER = {command.name: command for command in (commands.INFLUENCE, commands.CYCLE)}
# The switches that have nothing to do with windows, and so stay in a game that has none.
_FOR_ANY_GAME = frozenset({"set", "freeze", "retire", "thaw", "commands", "log", "alt", "web"})

Test = Callable[[Actor, str], bool]


def joined(command: Command, *, windowed: bool) -> Command:
    """A window's command, with the ledger's switches beside or in place of its own."""
    ours = _LEDGER[command.name]
    ours = replace(ours, switches=[_with_local_examples(each) for each in ours.switches])
    if not windowed:
        kept = [switch for switch in command.switches if switch.names[0] in _FOR_ANY_GAME]
        return replace(command, about=ours.about, switches=[*ours.switches, *kept])
    by_name = {name: switch for switch in ours.switches for name in switch.names}
    shared = [_shared(switch, by_name.get(switch.names[0])) for switch in command.switches]
    taken = {name for switch in command.switches for name in switch.names}
    return replace(command, switches=shared + [s for s in ours.switches if s.names[0] not in taken])


def _with_local_examples(switch: Switch) -> Switch:
    """Help shows orders that this game's rulesets have."""
    name = switch.names[0]
    if name not in ("add", "odds", "staff"):
        return switch
    examples: list[str] = []
    for game in config.ledger_rulesets():
        verbs = (v for v in game.ruleset.verbs if (v.role > Role.PLAYER) == (name == "staff"))
        own = [each for verb in verbs if not verb.reads_only for each in verb.help.examples]
        examples += own[:1]
    if name == "odds":
        examples = [each.replace("/add", "/odds", 1).partition(":")[0] for each in examples]
    return replace(switch, help=replace(switch.help, examples=tuple(examples)))


def _shared(theirs: Switch, ours: Switch | None) -> Switch:
    if ours is None:
        return theirs
    name = theirs.names[0]

    def handler(actor: Actor, typed: str) -> Screen:
        if _MEANS_THE_LEDGER.get(name, _never)(actor, typed):
            with ours.help.explaining_usage():
                return ours.handler(actor, typed)
        if name in _SHOWN_TOGETHER and (not typed or name == "sheet"):
            return _together(theirs.handler, ours.handler, actor, typed)
        return theirs.handler(actor, typed)

    return replace(theirs, handler=handler, help=theirs.help.with_usage_of(ours.help))


def _together(first: Handler, second: Handler, actor: Actor, typed: str) -> Screen:
    below = second(actor, typed)
    try:
        above = first(actor, typed)
    except Refusal as refusal:  # no window yet, say, which is no reason to hide the rest
        return replace(below, blocks=[Text(refusal.message), GAP, *below.blocks])
    return replace(above, blocks=[*above.blocks, GAP, *below.blocks])


def _never(actor: Actor, typed: str) -> bool:
    return False


def _an_order(actor: Actor, typed: str) -> bool:
    return orders.begins_with_a_verb(typed) and not ruleset().is_an_order(actor, typed)


def _a_question(actor: Actor, typed: str) -> bool:
    return typed.startswith("?")


def _names(*words: str) -> Test:
    def test(actor: Actor, typed: str) -> bool:
        keys = (game.key for game in config.ledger_rulesets())
        return name_and_number(typed)[0].lower() in (*words, *keys)

    return test


_SHOWN_TOGETHER = frozenset({"", "sheet", "report", "news", "verify", "queue"})
_MEANS_THE_LEDGER: dict[str, Test] = {
    "add": _an_order,
    "odds": _an_order,
    "report": _names(),
    "news": _names(),
    "verify": _names("week"),
    "queue": _names("questions"),
    # A question holds up someone's order now, while a cycle's answers can wait for publishing.
    "next": lambda actor, typed: bool(questions.on_the_desk(actor)),
    **dict.fromkeys(("view", "rule", "answer", "paste"), _a_question),
}
