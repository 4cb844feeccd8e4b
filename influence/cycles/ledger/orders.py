"""Giving an order, previewing one, and looking at a sheet."""

import re
from collections.abc import Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from typing import Any

from influence.audit import services as audit
from influence.audit.models import Kind
from influence.characters import players
from influence.characters import services as characters
from influence.core import config, limits
from influence.core.actor import Actor, Role
from influence.cycles.ledger import turns
from influence.cycles.ledger.history import Deed
from influence.cycles.ledger.rulesets import Chosen
from influence.cycles.seam import Person, Turn, matching
from influence.cycles.seam.ruleset import Verb
from influence.cycles.seam.turn import Filled, Previewed
from influence.cycles.seam.usage import Slot
from influence.errors import Refusal
from influence.text import names
from influence.text.arguments import UsageError
from influence.text.marks import mention
from influence.text.screens import GAP, Block, Fields, Quote
from influence.text.words import listed

_LONGEST_HEAD = 400
_KEY = re.compile(r"(\w+):<")

_NO_WORDS = "..."  # stands in for the text that an order needs and its preview does not


@dataclass(frozen=True)
class Typed:
    game: Chosen
    verb: Verb
    words: str
    text: str
    filled: Filled | None = None  # from a form, whose words are only for the log

    def __str__(self) -> str:
        head = f"{self.game.key} {self.verb.names[0]} {self.words}".strip()
        return f"{head}: {self.text}" if self.text else head

    def carry_out(self, turn: Turn[Any]) -> None:
        """Only a typist is shown the usage after a mistake."""
        turn.filled = self.filled
        with nullcontext() if self.filled else self.verb.help.explaining_usage():
            self.verb.handler(turn, self.words)


def verbs(role: Role, *, for_staff: bool) -> list[tuple[Chosen, Verb]]:
    return [
        (game, verb)
        for game in config.parts(Chosen)
        for verb in game.ruleset.verbs
        if verb.role <= role and bool(verb.role) == for_staff and verb.when(game.numbers)
    ]


def begins_with_a_verb(typed: str) -> bool:
    first = names.fold(_head_and_text(typed)[0].partition(" ")[0])
    return any(
        first in (game.key, *verb.names) for game, verb in verbs(Role.PLAYER, for_staff=False)
    )


def verb_as_a_switch(spelling: str, words: str) -> tuple[str, str] | None:
    """Reads a verb that is typed as a switch as if it followed /add, or a storyteller's /staff."""
    for switch, for_staff in (("add", False), ("staff", True)):
        if any(spelling in verb.names for _, verb in verbs(Role.STAFF, for_staff=for_staff)):
            return switch, f"{spelling} {words}"
    return None


def read(actor: Actor, typed: str, *, for_staff: bool = False) -> Typed:
    """`[<ruleset>] <verb> <words>[: <text>]`. The ruleset is needed only where two share a verb."""
    head, text = _head_and_text(typed)
    words = limits.within(head, _LONGEST_HEAD, "The part before the colon").split()
    offered = verbs(Role.STAFF if for_staff else actor.role, for_staff=for_staff)
    if len(words) > 1 and (named := [pair for pair in offered if pair[0].key == words[0].lower()]):
        offered, words = named, words[1:]
    if not words:
        raise UsageError(f"Say what to do. {mention('+influence/verbs')} lists the verbs.")
    spellings = {name: verb.names[0] for _, verb in offered for name in verb.names}
    name = names.pick(
        words[0], spellings, "There is no verb", f"{mention('+influence/verbs')} lists them."
    )
    (game, verb), *rivals = [pair for pair in offered if pair[1].names[0] == name]
    if rivals:
        choices = (f"{each.key} {name}" for each in (game, *(rival for rival, _ in rivals)))
        raise Refusal(f"Several rulesets have that verb. Begin with {listed(choices, 'or')}.")
    actor.require(verb.role)
    head = " ".join(words[1:])
    # In "tier: 3: A plan", the first colon belongs to the argument.
    while text and head and head.split()[-1] in _KEY.findall(" ".join(verb.help.usage)):
        more, text = _head_and_text(text)
        head = f"{head}:{more}"
    return worded(game, verb, head, text)


def worded(game: Chosen, verb: Verb, words: str, text: str, filled: Filled | None = None) -> Typed:
    words = limits.within(words, _LONGEST_HEAD, "The part before the colon")
    return Typed(
        game, verb, words, limits.within(text, limits.ORDER_TEXT_LENGTH, "The text"), filled
    )


def give(actor: Actor, order: Typed) -> Sequence[Block]:
    verb = order.verb
    actor.require(verb.role)
    with turns.taking(order.game, actor, Deed(str(order), bool(verb.role))) as turn:
        if not verb.role and not verb.reads_only and not turn.in_play(turn.actor):
            raise Refusal(f"{actor.name} is out of play. Ask staff about that.")
        turn.text = order.text
        order.carry_out(turn)
        if verb.role:
            kind: Kind = "read" if verb.reads_only else "ruling"
            audit.record(actor, kind, f"used {order}", concerns=turn.changes.concerned)
    return turn.changes.reply


def preview(actor: Actor, order: Typed) -> Sequence[Block]:
    """Runs the order up to its first roll, and keeps nothing."""
    turns.catch_up(order.game, actor.now)
    turn = turns.reading(order.game, actor)
    turn.text = order.text or _NO_WORDS
    with suppress(Previewed):
        order.carry_out(turn)
    return [block for block in turn.changes.reply if block != Quote(_NO_WORDS)]


def reading_for(actor: Actor, game: Chosen, slot: Slot, name: str) -> Turn[Any]:
    """A turn that shows a storyteller what an NPC could order. `slot` is the one that names it."""
    actor.require(Role.STORYTELLER)
    turn = turns.reading(game, actor)
    turn.acting_for = matching.value(turn, slot, name)
    audit.record(actor, "read", f"read what {name} can order", concerns=turn.changes.concerned)
    return turn


def sheets(
    actor: Actor, name: str = "", *, with_ratings: bool = False
) -> tuple[str, list[tuple[Chosen, list[Block]]]]:
    """Returns whose sheet it is, and each ruleset's part of it."""
    person, whose = actor.id, actor.name
    if name and (who := characters.subject(actor, name)).pk != actor.id:
        person, whose = players.judged(actor, name, "read their sheet").pk, who.name
        audit.record_read(actor, person, f"{whose}'s sheet")
    parts = []
    for game in config.parts(Chosen):
        turns.catch_up(game, actor.now)
        turn = turns.reading(game, actor)
        ratings = _ratings(game, turn, Person(person)) if with_ratings else []
        parts.append((game, [*ratings, *game.ruleset.make_sheet(turn, Person(person))]))
    return whose, parts


def _ratings(game: Chosen, turn: Turn[Any], person: Person) -> list[Block]:
    dots = {trait: turn.trait(person, trait) for trait in game.traits}
    rows = {
        "Ratings": ", ".join(f"{trait} {rating}" for trait, rating in dots.items() if rating),
        "Not set": ", ".join(trait for trait, rating in dots.items() if not rating),
    }
    return [Fields([row for row in rows.items() if row[1]]), GAP] if dots else []


def _head_and_text(typed: str) -> tuple[str, str]:
    """Text follows a colon and a space, or an equals sign; "Mentor:Socialize" is one word."""
    marks = [at for mark in (": ", ":\n", "=") if (at := typed.find(mark)) >= 0]
    end = min(marks, default=len(typed))
    return typed[:end].strip().removesuffix(":"), typed[end + 1 :].strip()
