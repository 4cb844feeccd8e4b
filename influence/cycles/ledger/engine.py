"""The engine for orders that are carried out at once."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from datetime import datetime

from influence.characters.models import Character
from influence.core.actor import Actor, Role
from influence.core.dispatch import Command, Switch
from influence.cycles.engines import Engine
from influence.cycles.ledger import clockchange, orders, questions, retracting, turns, undoing
from influence.cycles.ledger.commands import alone, desk
from influence.cycles.ledger.commands import orders as order_commands
from influence.cycles.ledger.rulesets import Chosen
from influence.cycles.said import Said
from influence.cycles.windows.commands.arguments import name_and_number
from influence.text.words import listed

# With the name of a ruleset, these are the words by which a switch asks for the ledger's screen.
_OUR_WORDS = {"report": (), "news": (), "verify": ("week",), "queue": ("questions",)}


@dataclass(frozen=True)
class LedgerEngine(Engine):
    games: Sequence[Chosen]

    def tick(self, now: datetime) -> None:
        """One ruleset's failure is raised only after the others have had their turn."""
        with ExitStack() as each:
            for game in self.games:
                each.callback(_run, game, now)

    def begin_again(self, since: datetime, now: datetime) -> None:
        clockchange.begin_again(since, now)

    def traits(self) -> Sequence[str]:
        return [trait for game in self.games for trait in game.traits]

    def status(self) -> str:
        return f"Orders in {listed(game.key for game in self.games)} need no window."

    def said(self, actor: Actor, reader: Character | None) -> Iterator[Said]:
        return retracting.entries(actor, reader)

    def claims(self, switch: str, actor: Actor, typed: str) -> bool:
        if switch in ("add", "odds"):
            return orders.begins_with_a_verb(typed)
        if switch == "undo":
            return undoing.latest_of(actor) is not None
        if switch in _OUR_WORDS:
            words = (*_OUR_WORDS[switch], *(game.key for game in self.games))
            return name_and_number(typed)[0].lower() in words
        if switch == "next":  # a question holds up an order now, while a cycle's answers can wait
            return bool(questions.on_the_desk(actor))
        return switch in ("view", "rule", "answer", "paste") and typed.startswith("?")

    def commands(self, *, beside_windows: bool) -> list[Command]:
        always = [
            replace(table, switches=[_with_local_examples(s, self.games) for s in table.switches])
            for table in (order_commands.INFLUENCE, desk.CYCLE)
        ]
        return always if beside_windows else [*always, *alone.commands(self.games)]


def _run(game: Chosen, now: datetime) -> None:
    turns.start(game, now)
    turns.catch_up(game, now)


def _with_local_examples(switch: Switch, games: Sequence[Chosen]) -> Switch:
    """Help shows orders that this game's rulesets have."""
    name = switch.names[0]
    if name not in ("add", "odds", "staff"):
        return switch
    examples: list[str] = []
    for game in games:
        verbs = (v for v in game.ruleset.verbs if (v.role > Role.PLAYER) == (name == "staff"))
        own = [each for verb in verbs if not verb.reads_only for each in verb.help.examples]
        examples += own[:1]
    if name == "odds":
        examples = [each.replace("/add", "/odds", 1).partition(":")[0] for each in examples]
    return replace(switch, help=replace(switch.help, examples=tuple(examples)))
