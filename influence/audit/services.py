"""Writing the audit log."""

from collections.abc import Sequence
from datetime import datetime

from influence.audit.models import AuditEntry, Kind
from influence.core.actor import Actor


def record(
    actor: Actor,
    kind: Kind,
    text: str,
    *,
    subject: int | None = None,
    order: int | None = None,
    concerns: Sequence[int] = (),
) -> None:
    """`text` follows the author's name. The `subject`, and anyone it `concerns`, cannot read it."""
    AuditEntry.objects.create(
        at=actor.now,
        author_id=actor.id,
        author_name=actor.name,
        kind=kind,
        text=text,
        subject_id=subject or next(iter(concerns), None),
        others=f" {' '.join(map(str, concerns))} " if concerns else "",
        order_id=order,
    )


def record_read(actor: Actor, subject: int, what: str, *, order: int | None = None) -> None:
    """Logs that a storyteller read someone's secret, unless it was their own."""
    if subject != actor.id:
        record(actor, "read", f"read {what}", subject=subject, order=order)


def record_scheduled(text: str, now: datetime) -> None:
    AuditEntry.objects.create(at=now, author_name="Scheduler", kind="calendar", text=text)
