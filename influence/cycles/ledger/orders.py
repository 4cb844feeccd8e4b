"""Giving an order, previewing one, and looking at a sheet."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from influence import config, limits
from influence.actor import Actor, Role
from influence.audit import services as audit
from influence.audit.models import Kind
from influence.characters import players
from influence.characters import services as characters
from influence.cycles.ledger import turns
from influence.cycles.ledger.rulesets import Chosen
from influence.cycles.seam import Person
from influence.cycles.seam.ruleset import Verb
from influence.cycles.seam.turn import Previewed
from influence.errors import Refusal
from influence.text import names
from influence.text.arguments import UsageError
from influence.text.screens import Block
from influence.text.words import listed

_LONGEST_HEAD = 400


@dataclass(frozen=True)
class Typed:
    game: Chosen
    verb: Verb
    words: str
    text: str

    def __str__(self) -> str:
        head = f"{self.game.key} {self.verb.names[0]} {self.words}".strip()
        return f"{head}: {self.text}" if self.text else head


def verbs(role: Role, *, for_staff: bool) -> list[tuple[Chosen, Verb]]:
    return [
        (game, verb)
        for game in config.ledger_rulesets()
        for verb in game.ruleset.verbs
        if verb.role <= role and bool(verb.role) == for_staff
    ]


def begins_with_a_verb(typed: str) -> bool:
    first = names.fold(_head_and_text(typed)[0].partition(" ")[0])
    return any(
        first in (game.key, *verb.names) for game, verb in verbs(Role.PLAYER, for_staff=False)
    )


def read(actor: Actor, typed: str, *, for_staff: bool = False) -> Typed:
    """`[<ruleset>] <verb> <words>[: <text>]`. The ruleset is needed only where two share a verb."""
    head, text = _head_and_text(typed)
    words = limits.within(head, _LONGEST_HEAD, "The part before the colon").split()
    offered = verbs(Role.STAFF if for_staff else actor.role, for_staff=for_staff)
    if len(words) > 1 and (named := [pair for pair in offered if pair[0].key == words[0].lower()]):
        offered, words = named, words[1:]
    if not words:
        raise UsageError("Say what to do. +influence/verbs lists the verbs.")
    spellings = {name: verb.names[0] for _, verb in offered for name in verb.names}
    name = names.pick(words[0], spellings, "There is no verb", "+influence/verbs lists them.")
    (game, verb), *rivals = [pair for pair in offered if pair[1].names[0] == name]
    if rivals:
        choices = (f"{each.key} {name}" for each in (game, *(rival for rival, _ in rivals)))
        raise Refusal(f"Several rulesets have that verb. Begin with {listed(choices, 'or')}.")
    actor.require(verb.role)
    return Typed(
        game, verb, " ".join(words[1:]), limits.within(text, limits.ORDER_TEXT_LENGTH, "The text")
    )


def give(actor: Actor, order: Typed) -> Sequence[Block]:
    verb = order.verb
    actor.require(verb.role)
    with turns.taking(order.game, actor) as turn:
        if not verb.role and not verb.reads_only and not turn.in_play(turn.actor):
            raise Refusal(f"{actor.name} is out of play. Ask staff about that.")
        turn.text = order.text
        with verb.help.explaining_usage():
            verb.handler(turn, order.words)
        if verb.role:
            kind: Kind = "read" if verb.reads_only else "ruling"
            audit.record(actor, kind, f"used {order}", concerns=turn.changes.concerned)
    return turn.changes.reply


def preview(actor: Actor, order: Typed) -> Sequence[Block]:
    """Runs the order up to its first roll, and keeps nothing."""
    turns.catch_up(order.game, actor.now)
    turn = turns.reading(order.game, actor)
    turn.text = order.text or "..."
    with suppress(Previewed), order.verb.help.explaining_usage():
        order.verb.handler(turn, order.words)
    return turn.changes.reply


def sheets(actor: Actor, name: str = "") -> tuple[str, list[tuple[Chosen, list[Block]]]]:
    """Whose it is, and each ruleset's part."""
    person, whose = actor.id, actor.name
    if name and (who := characters.subject(actor, name)).pk != actor.id:
        person, whose = players.judged(actor, name, "read their sheet").pk, who.name
        audit.record_read(actor, person, f"{whose}'s sheet")
    parts = []
    for game in config.ledger_rulesets():
        turns.catch_up(game, actor.now)
        parts.append(
            (game, list(game.ruleset.make_sheet(turns.reading(game, actor), Person(person))))
        )
    return whose, parts


def _head_and_text(typed: str) -> tuple[str, str]:
    """Text follows a colon and a space, or an equals sign; "Mentor:Socialize" is one word."""
    marks = [at for mark in (": ", ":\n", "=") if (at := typed.find(mark)) >= 0]
    end = min(marks, default=len(typed))
    return typed[:end].strip().removesuffix(":"), typed[end + 1 :].strip()
