"""Finding the reports that an amendment changes, and telling their readers.

Only what a reader is shown is compared. To mark a report as corrected because a hidden roll had
changed would tell its reader of that roll.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from influence.audit import services as audit
from influence.characters import services as characters
from influence.core.actor import Actor
from influence.cycles.windows.models import Addendum, Cycle, Order, Report, ReportRead
from influence.cycles.windows.services import drafts, orders, reports
from influence.notices import services as notices
from influence.notices.models import NoticeKind
from influence.text.marks import mention


class Line(NamedTuple):
    heading: str
    label: str
    text: str


class Reissue(NamedTuple):
    reader_id: int
    name: str
    had_read: bool
    removed: Sequence[Line]
    added: Sequence[Line]


@dataclass(frozen=True)
class Edition:
    """The rows behind some reports of a cycle, at one moment. Each mapping is by reader."""

    reports: Mapping[int, Report]
    orders: Mapping[int, Sequence[Order]]
    late: Mapping[int, Sequence[str]]  # by order

    @classmethod
    def of(
        cls, cycle: Cycle, readers: Collection[int] | None, earlier: Sequence[Order] = ()
    ) -> "Edition":
        """The `earlier` orders stand in for rows that have already been changed."""
        given, late = defaultdict(list), defaultdict(list)
        were, theirs = {order.pk: order for order in earlier}, drafts.among(readers, "reader")
        found = orders.submitted(cycle).filter(drafts.among(readers, "character"))
        for order in found.select_related("result"):
            given[order.character_id].append(were.get(order.pk, order))
        for entry in (
            Addendum.objects.filter(theirs, cycle=cycle).exclude(order=None).order_by("pk")
        ):
            late[entry.order_id or 0].append(entry.text)
        told = {each.reader_id: each for each in Report.objects.filter(theirs, cycle=cycle)}
        return cls(told, given, late)

    def facts(self, reader: int) -> str:
        return self.reports[reader].facts if reader in self.reports else ""

    def ruled_lines(self, reader: int) -> Iterator[Line]:
        for entry in reports.worded(self.reports.get(reader)):
            yield from (Line(entry.heading, label, text) for label, text, *_ in entry.rows)

    def written_lines(self, reader: int) -> Iterator[Line]:
        read_as = {each.order: each.heading for each in reports.worded(self.reports.get(reader))}
        for order in self.orders.get(reader, ()):
            heading = read_as.get(str(order.pk), order.summary)
            result, late = getattr(order, "result", None), self.late.get(order.pk, ())
            if order.lapsed:
                yield Line(heading, "Lapsed", order.why_lapsed)
            if order.is_answered:
                yield Line(heading, "Answer", order.answer)
            elif result and result.needs_answer and not late:
                yield Line(heading, "Answer", "It is to follow.")
            yield from (Line(heading, "Answer", text) for text in late)


def reissues(cycle: Cycle, before: Edition, after: Edition) -> list[Reissue]:
    found = {}
    for reader in {*before.reports, *after.reports, *after.orders}:
        old, new = list(before.written_lines(reader)), list(after.written_lines(reader))
        if before.facts(reader) != after.facts(reader):
            old[:0], new[:0] = before.ruled_lines(reader), after.ruled_lines(reader)
        if old != new:
            found[reader] = [e for e in old if e not in new], [e for e in new if e not in old]
    names = characters.names_of(found)
    read = set(ReportRead.objects.filter(cycle=cycle).values_list("reader_id", flat=True))
    return [
        Reissue(pk, names[pk], pk in read, *found[pk])
        for pk in sorted(found, key=names.__getitem__)
    ]


def announce(actor: Actor, cycle: Cycle, changed: Sequence[Reissue], *, scene: bool) -> None:
    """Readers hear only that there is a correction. The log keeps what each had been told."""
    report = mention(f"+influence/report {cycle.number}")
    news = f"Staff have corrected your report for {cycle}: {report}"
    if scene:
        news = f"There is more in your report for {cycle}: {report}"
    notices.send(NoticeKind.REPORT, ((each.reader_id, news) for each in changed), actor.now)
    for each in changed:
        old = " ".join(f"[{line.heading}] {line.label}: {line.text}" for line in each.removed)
        text = f"corrected {each.name}'s report for {cycle}. It had said: {old or 'less.'}"
        audit.record(actor, "correction", text, subject=each.reader_id)
