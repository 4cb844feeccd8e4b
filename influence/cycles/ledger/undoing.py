"""Undoing a turn: a player's latest order, or any order or answer for a storyteller."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import timedelta
from itertools import islice
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from influence.audit import services as audit
from influence.characters import players
from influence.core import config
from influence.core.actor import Actor, Role
from influence.core.filtering import filtered
from influence.cycles.ledger import clocks, history, orders, state, turns
from influence.cycles.ledger.models import JournalEntry, PastTurn, ShownRoll
from influence.cycles.ledger.rulesets import Chosen
from influence.cycles.seam import Person, Turn
from influence.cycles.seam.turn import Counter
from influence.errors import Refusal
from influence.text import names
from influence.text.marks import mention
from influence.text.screens import Block

PAGE = 15
# With longer, a player could dodge what happens meanwhile by giving something up and undoing that.
_PLAYERS_HAVE = timedelta(hours=1)
_MOST_NAMED = 5


def latest_of(actor: Actor) -> PastTurn | None:
    return _kept().filter(actor_id=actor.id).order_by("-pk").first()


def takes_back(actor: Actor) -> PastTurn | None:
    """A player's latest turn, if for all that they know they may still undo it."""
    past = latest_of(actor)
    if past is None or past.undone or past.is_ruling:
        return None
    try:
        _require_unseen(game := _games()[past.ruleset], past, actor)
        if past.undone_by:
            orders.preview(actor, orders.read(actor, f"{game.key} {past.undone_by}"))
    except Refusal:
        return None
    return past


def undo_own(actor: Actor) -> tuple[PastTurn, Sequence[Block]]:
    """Undoes the actor's latest turn, and returns it with anything more to be said of that."""
    turns.catch_all_up(actor.now)
    past = latest_of(actor)
    if past is None or past.undone:
        raise Refusal("You have no order to take back.", code="nothing-to-undo")
    if past.is_ruling:
        return undo(actor, past.tag), ()
    game = _games()[past.ruleset]
    with transaction.atomic():
        _require_unseen(game, past, actor)
        with turns.taking(game, actor) as turn:
            _claim(past)
            if past.undone_by:
                orders.read(actor, f"{game.key} {past.undone_by}").carry_out(turn)
            elif _is_as_it_was_left(game, past):
                _put_back(game, turn, past)
            else:
                raise _too_late("something has come of it since")
            if past.told_staff:
                turn.tell_staff(f"{actor.name} has taken back: {past.line}", *past.concerns)
    return past, turn.changes.reply


def recent(actor: Actor, name: str, page: int) -> tuple[list[PastTurn], bool]:
    """Returns a page of the turns that this storyteller may undo, and whether there are more."""
    actor.require(Role.STORYTELLER)
    about = players.judged(actor, name, "undo their orders").pk if name else None

    def open_to_them(batch: list[PastTurn]) -> list[PastTurn]:
        wanted = (each for each in batch if about is None or about in each.concerns)
        return [each for each in wanted if players.may_judge_all(actor, each.concerns)]

    standing = _kept().filter(undone=False).order_by("-pk")
    start = (max(page, 1) - 1) * PAGE
    found = list(islice(filtered(standing, open_to_them, PAGE + 1), start, start + PAGE + 1))
    audit.record(actor, "read", "read the list of past turns", subject=about)
    return found[:PAGE], len(found) > PAGE


def is_free_to_undo(past: PastTurn) -> bool:
    """Whether a storyteller could undo it now, without first undoing later turns."""
    if past.rolled_unseen or any(_depending_on(past)):
        return False
    return _is_as_it_was_left(_games()[past.ruleset], past)


def undo(actor: Actor, tag: str) -> PastTurn:
    """A storyteller's undo. Any dice that it rolled will serve for their roller's next roll."""
    actor.require(Role.STORYTELLER)
    turns.catch_all_up(actor.now)
    past = _tagged(actor, tag)
    game = _games()[past.ruleset]
    if past.rolled_unseen:
        raise Refusal(
            "Hidden dice decided that, and undoing it would allow a second roll. "
            f"Correct its result with {mention('+influence/staff')} instead.",
            code="rolled",
        )
    with transaction.atomic():
        with turns.taking(game, actor) as turn:
            _claim(past)
            faults = set(state.faults(game, actor.now))
            needing = list(_depending_on(past))
            if needing or not _is_as_it_was_left(game, past):
                raise _depended_on(actor, needing)
            _tell_of_it(turn, past)
            _put_back(game, turn, past)
        # A later record may refer to one that has just gone, without its turn having changed that.
        if set(state.faults(game, actor.now)) - faults:
            raise _depended_on(actor, list(_depending_on(past, or_listed=True)))
        audit.record(actor, "ruling", f"undid: {past.line}", concerns=past.concerns)
    return past


def _games() -> dict[str, Chosen]:
    return {game.key: game for game in config.parts(Chosen)}


def _kept() -> QuerySet[PastTurn]:
    return PastTurn.objects.filter(ruleset__in=_games()).select_related("actor")


def _tagged(actor: Actor, tag: str) -> PastTurn:
    tag = tag.strip().removeprefix("!").lower()
    for past in _kept().filter(tag=tag, undone=False).order_by("-pk"):
        if players.may_judge_all(actor, past.concerns):
            return past
    fix = f"It may have been undone. {mention('+cycle/undo')} lists them."
    raise Refusal(f"There is no turn {names.quoted('!' + tag)}. {fix}", code="not-found")


def _claim(past: PastTurn) -> None:
    """Marks the turn as undone, under the ledger's lock, unless someone got there first."""
    if not PastTurn.objects.filter(pk=past.pk, undone=False).update(undone=True):
        raise Refusal("That has just been undone.", code="nothing-to-undo")


def _require_unseen(game: Chosen, past: PastTurn, actor: Actor) -> None:
    """Refuses only for what the player knows already, so that a refusal tells them nothing."""
    ticks = (clocks.next_tick(clock, past.at, config.zone()) for clock in game.ruleset.clocks)
    if past.rolled:
        raise _too_late("its dice have been rolled", "rolled")
    if past.final or past.told_others:
        raise _too_late("it has been seen", "seen")
    if actor.now >= min([past.at + _PLAYERS_HAVE, *ticks]):
        raise _too_late("it was over an hour ago, or the game's clock has turned since")


def _too_late(why: str, code: str = "too-late") -> Refusal:
    return Refusal(
        f"You cannot take back your last order, because {why}.",
        hint=f"A storyteller may still be able to: {mention('+request <title>=<text>')}",
        code=code,
    )


def _is_as_it_was_left(game: Chosen, past: PastTurn) -> bool:
    left = history.loaded(game, past.after)
    now = history.as_it_stands(game, left)
    records = (now.records[at] == each for at, each in left.records.items() if at[0] is not Counter)
    return all(records) and now.pending == left.pending


def _depending_on(past: PastTurn, *, or_listed: bool = False) -> Iterator[PastTurn]:
    """Yields the later turns that changed or looked up anything that this one changed.

    With `or_listed`, it is enough that they went through a list with such a thing in it.
    """
    written = {at for at in history.places_written(past) if not at.startswith(f"{Counter.kind()}/")}
    for later in _kept().filter(ruleset=past.ruleset, pk__gt=past.pk, undone=False).order_by("-pk"):
        listed = or_listed and any(at.startswith(tuple(later.read)) for at in written)
        if listed or written & {*later.read, *history.places_written(later)}:
            yield later


def _depended_on(actor: Actor, later: Sequence[PastTurn]) -> Refusal:
    """A turn that is hidden from this storyteller gets the same answer as a timer."""
    seen = [each for each in later if players.may_judge_all(actor, each.concerns)]
    if not seen:
        return Refusal(
            "That cannot be undone, because the game has moved on from it, as when a timer runs "
            f"out or a week turns. Correct its result with {mention('+influence/staff')} instead.",
            code="depended-on",
        )
    return Refusal(
        "That cannot be undone while later turns depend on it. Undo these first, in this order:",
        [f"!{each.tag} {each.actor.name}: {each.line}" for each in seen[:_MOST_NAMED]],
        code="depended-on",
    )


def _put_back(game: Chosen, turn: Turn[Any], past: PastTurn) -> None:
    before, left = history.loaded(game, past.before), history.loaded(game, past.after)
    now = history.as_it_stands(game, left)
    # A counter that has moved on stays as it is, so that no number is given twice.
    turn.changes.records |= {
        at: record for at, record in before.records.items() if now.records[at] == left.records[at]
    }
    for at, each in before.pending.items():
        overdue = each and each.due and each.due < turn.now
        turn.changes.pending[at] = replace(each, due=turn.now) if each and overdue else each
    JournalEntry.objects.filter(turn=past).delete()
    ShownRoll.objects.filter(turn=past).update(spare=True)


def _tell_of_it(turn: Turn[Any], past: PastTurn) -> None:
    """Tells each reader only of what they had been told, and the order's giver of their words."""
    if not past.is_ruling:
        turn.tell(Person(past.actor_id), "A storyteller has undone your order", prose=past.line)
    entries = JournalEntry.objects.filter(turn=past).order_by("pk")
    for reader, heading in entries.values_list("reader_id", "heading"):
        if reader is None:
            turn.news(f"Withdrawn: {heading}")
        elif past.is_ruling or reader != past.actor_id:
            turn.tell(
                Person(reader), f"All is as it was before this entry, which is withdrawn: {heading}"
            )
