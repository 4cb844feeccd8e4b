"""Questions that wait for a storyteller or a player."""

from collections.abc import Iterable, Iterator, Sequence

from django.db import transaction
from django.db.models import QuerySet

from influence.audit import services as audit
from influence.characters import pastes, players
from influence.core import config, limits
from influence.core.actor import Actor, Role
from influence.cycles.ledger import turns
from influence.cycles.ledger.history import Deed
from influence.cycles.ledger.models import Awaited
from influence.cycles.ledger.rulesets import Chosen
from influence.cycles.seam.arguments import ALIKE
from influence.cycles.seam.turn import Filled
from influence.cycles.windows.models import PlotNote
from influence.cycles.windows.recusal import visibility
from influence.cycles.windows.ruleset import character_topic
from influence.errors import Refusal
from influence.text import names
from influence.text.arguments import UsageError, as_number
from influence.text.marks import mention
from influence.text.screens import Block, Screen
from influence.text.words import listed


def on_the_desk(actor: Actor) -> list[Awaited]:
    """Lists the questions, oldest first, less any from which this storyteller stands aside."""
    actor.require(Role.STORYTELLER)
    turns.catch_all_up(actor.now)
    return list(_open_to(actor, _for_storytellers()))


def look(actor: Actor, tag: str) -> Awaited:
    row = _tagged(actor, tag)
    audit.record(actor, "read", f"read the question ?{row.tag}", concerns=row.concerns)
    return row


def plot_notes(actor: Actor, row: Awaited) -> list[PlotNote]:
    """Returns the storytellers' notes on the people whom a question concerns."""
    notes = PlotNote.objects.filter(topic__in=list(map(character_topic, row.concerns)))
    found = list(notes.order_by("pk"))
    return visibility.of(actor).readable(found) if found else []


def answer(
    actor: Actor, tag: str, typed: str, filled: Filled | None = None
) -> tuple[str, Sequence[Block]]:
    """Answers a question. Returns the answer as it was read, and what came of it."""
    asked = _tagged(actor, tag)
    game, about = _games()[asked.ruleset], asked.question.partition("\n")[0]
    with turns.taking(game, actor, Deed(f'answered "{about}": {typed}', True)) as turn:
        row = _tagged(actor, tag)  # again, under the lock: someone may have got there first
        choice, turn.filled = (
            _choice(row, typed, is_read_later=game.ruleset.reads_answers(row.kind)),
            filled,
        )
        turns.handle(turn, game, row, choice)
        concerns = [*row.concerns, *turn.changes.concerned]
        audit.record(actor, "ruling", f'answered "{row.question}": {choice}', concerns=concerns)
    return choice, turn.changes.reply


def answer_and_look(actor: Actor, tag: str, typed: str) -> tuple[Sequence[Block], Awaited | None]:
    """Answers a question and opens the next, in one transaction. Returns the outcome and that."""
    actor.require(Role.STORYTELLER)
    turns.catch_all_up(actor.now)  # first, or a refusal would undo what was overdue
    with transaction.atomic():
        outcome = answer(actor, tag, typed)[1]
        following = next(_open_to(actor, _for_storytellers()), None)
        return outcome, look(actor, following.tag) if following else None


@transaction.atomic
def begin_pasting(actor: Actor, tag: str) -> Screen:
    tag = look(actor, tag).tag
    return pastes.begin(actor, f"+cycle/answer ?{tag}=", f"the answer to ?{tag}")


def asked_of(actor: Actor) -> list[Awaited]:
    turns.catch_all_up(actor.now)
    return list(Awaited.objects.filter(asked_of_id=actor.id, ruleset__in=_games()).order_by("pk"))


def choose(actor: Actor, number: str, typed: str) -> tuple[str, Sequence[Block]]:
    asked = _own(actor, number)
    game = _games()[asked.ruleset]
    with turns.taking(game, actor, Deed(f"chose {typed}", False)) as turn:
        turn.make_final()
        row = Awaited.objects.filter(pk=asked.pk).first()
        if row is None:
            raise Refusal(f"That has just been settled. See {mention('+influence/report')}.")
        choice = _choice(row, typed)
        turns.handle(turn, game, row, choice)
    return choice, turn.changes.reply


def _games() -> dict[str, Chosen]:
    return {game.key: game for game in config.parts(Chosen)}


def _for_storytellers() -> QuerySet[Awaited]:
    return Awaited.objects.filter(ruleset__in=_games(), tag__gt="").order_by("since", "pk")


def _open_to(actor: Actor, rows: Iterable[Awaited]) -> Iterator[Awaited]:
    games = _games()
    readings = {key: turns.reading(game, actor) for key, game in games.items()}
    for row in rows:
        game = games[row.ruleset]
        if game.ruleset.now_concerned:
            since = game.ruleset.now_concerned(readings[game.key], turns.event_of(game, row))
            row.concerns = sorted({*row.concerns, *since})
        if players.may_judge_all(actor, row.concerns):
            if word := game.ruleset.wordings.get(row.kind):
                row.question = word(readings[game.key], turns.event_of(game, row)) or row.question
            yield row


def _tagged(actor: Actor, tag: str) -> Awaited:
    actor.require(Role.STORYTELLER)
    tag = tag.strip().removeprefix("?").lower()
    rows = Awaited.objects.filter(ruleset__in=_games(), tag=tag).order_by("pk") if tag else ()
    for row in _open_to(actor, rows):
        return row
    fix = f"It may have changed, or been answered. {mention('+cycle/queue')} lists them."
    raise Refusal(f"No question {names.quoted('?' + tag)} is waiting. {fix}")


def _own(actor: Actor, number: str) -> Awaited:
    mine = asked_of(actor)
    if not mine:
        raise Refusal("Nothing is waiting for you to choose.")
    wanted = as_number(number) if number or len(mine) > 1 else 1
    if wanted is None or not 1 <= wanted <= len(mine):
        raise UsageError(
            f"Say which question, from 1 to {len(mine)}. {mention('+influence')} lists them."
        )
    return mine[wanted - 1]


def _choice(row: Awaited, typed: str, *, is_read_later: bool = False) -> str:
    if is_read_later or not row.options:
        return limits.within(typed, limits.TEXT_LENGTH, "The answer")
    for alike in ALIKE:
        if len(meant := alike.intersection(row.options)) == 1 and names.fold(typed) in alike:
            return next(iter(meant))
    return names.pick_name(
        typed, row.options, "That question has no choice", f"Choose {listed(row.options, 'or')}."
    )
