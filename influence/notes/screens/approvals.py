"""What an approver sees: the queue, and what came of approving."""

from collections.abc import Collection, Iterator
from datetime import datetime

from influence.errors import Refusal
from influence.notes.models import Note
from influence.notes.screens import diffs, named
from influence.notes.services.approval import Outcome
from influence.text import times
from influence.text.marks import mention
from influence.text.screens import (
    GAP,
    Block,
    Quote,
    Screen,
    Span,
    Table,
    Text,
    hint,
    refusal_screen,
    reply,
)


def queue_screen(notes: list[Note], more: bool, faulty: Collection[int], now: datetime) -> Screen:
    if not notes:
        return reply("No notes await your approval.")
    rows = [
        (
            note.character.name,
            note.title,
            note.category,
            _change(note, faulty=note.pk in faulty),
            times.span(now - (note.pending_since or now)),
        )
        for note in notes
    ]
    blocks: list[Block] = [Table(("Character", "Title", "Category", "Change", "Waiting"), rows)]
    if faulty:
        blocks.append(Text("A faulty note cannot be approved yet; /approve lists its faults."))
    if more:
        blocks.append(
            Text(
                f"More wait behind these. {mention('+note/pending <character>')} narrows the list."
            )
        )
    blocks += [
        GAP,
        hint(f"Read one with {mention('+note <character>/<title>')}, then /approve or /deny it."),
        hint(f"{mention('+note/approve')} also takes <character>/*, a list with commas, or all."),
    ]
    return Screen(blocks, "Notes awaiting approval")


def outcome_screen(outcome: Outcome) -> Screen:
    if len(outcome.refused) == 1 and not outcome.approved and not outcome.changed:
        return refusal_screen(outcome.refused[0][1])
    blocks = [block for section in _sections(outcome) for block in (GAP, *section)]
    return Screen(blocks[1:], refused=not outcome.approved)


def _change(note: Note, *, faulty: bool) -> str | Span:
    change = "Edit" if note.approved_at else "New"
    return Span(f"{change}, faulty", "bad") if faulty else change


def _sections(outcome: Outcome) -> Iterator[list[Block]]:
    for done in outcome.approved:
        lead = f"Approved {named(done.notebook, done.note)}."
        unseen = _wording(done.earlier_text, done.note.latest_text) if done.unseen else []
        yield [Text(lead, "good"), *unseen, *done.remarks]
    for notebook, note in outcome.changed:
        yield [
            Text(f"Not approved: {named(notebook, note)}, has changed since you read it.", "warn"),
            *_wording(note.approved_text, note.latest_text),
            hint(
                "If that is right, use "
                f"{mention(f'+note/approve {notebook.owner_name}/{note.label}')}"
            ),
        ]
    for address, refusal in outcome.refused:
        named_refusal = Refusal(
            f"Not approved: {address}. {refusal.message}", refusal.faults, refusal.hint
        )
        yield list(refusal_screen(named_refusal).blocks)
    if outcome.more:
        yield [hint("More notes wait. Type the same line again for the next ones.")]


def _wording(earlier: str | None, text: str) -> list[Block]:
    return [Quote(text)] if earlier is None else diffs.changes(earlier, text)
