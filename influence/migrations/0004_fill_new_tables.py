"""Fills 0.3.0's columns from what earlier releases stored.

It stands apart from 0003 because PostgreSQL cannot alter a table in the transaction that changed
its rows.
"""

import json
import re
from collections.abc import Callable
from typing import Any

from django.db import migrations

Rows = Callable[[str], Any]

_VERDICTS = {
    "on guard": ["guard"],
    "success": ["success", 0],
    "failure": ["failure"],
    "failure, its target is gone": ["gone"],
    "failure, stopped by counterintel": ["stopped", "screen"],
    "failure, stopped by the watch": ["stopped", "watch"],
    "failure, stopped by a bodyguard": ["stopped", "bodyguard"],
}
_LAPSES = {
    "Its asset was still waiting for a storyteller's approval.": "unapproved",
    "No storyteller could make out its action in time. Name the action outright next time.": (
        "unread"
    ),
}


def _finding(line: str) -> Any:
    if line in _VERDICTS:
        return _VERDICTS[line]
    if found := re.fullmatch(r"success, grade (\d+)", line):
        return ["success", int(found[1])]
    if found := re.fullmatch(r"(.+) is (disabled|destroyed)", line):
        return [found[2], found[1]]
    if found := re.fullmatch(r"(.+)'s Resources are hit", line):
        return ["impoverished", found[1]]
    if found := re.fullmatch(r"(.+) takes (\d+) wounds?", line):
        return ["wounded", found[1], int(found[2])]
    return line if line.isdecimal() else ["written", line]  # a gist ends with the ids of orders


def _packed(lines: str) -> str:
    return "\n".join(json.dumps(_finding(line)) for line in lines.splitlines())


def _met(account: list[list[str]]) -> list[Any]:
    defenders = (text for label, text, _ in account if label == "  against")
    pattern = re.compile(r"(.+), who (?:ties|loses by (\d+)|wins by (\d+)), on ")
    found = filter(None, map(pattern.match, defenders))
    return [["met", each[1], int(each[2] or 0) - int(each[3] or 0)] for each in found]


def _lapse(words: str) -> tuple[str, str]:
    if void := re.fullmatch(r"A storyteller voided it(?:\.|: (.*))", words, re.DOTALL):
        return "void", void[1] or ""
    return (_LAPSES[words], "") if words in _LAPSES else (words and "illegal", words)


def _to_codes(rows: Rows) -> None:
    """Results and lapses were sentences. Finished accounts and reports stay as written."""
    asset_names = dict(rows("AssetDB").values_list("pk", "db_key"))
    for order in rows("Order").iterator():
        order.asset_name = asset_names.get(int(order.given["asset"]), "")
        order.lapsed, order.lapse_reason = _lapse(order.lapsed)
        order.flags, order.answer_gist = _packed(order.flags), _packed(order.answer_gist)
        order.save(update_fields=["asset_name", "lapsed", "lapse_reason", "flags", "answer_gist"])
    for result in rows("Result").iterator():
        for column in ("verdict", "gist", "flags", "effects"):
            setattr(result, column, _packed(getattr(result, column)))
        details = json.loads(result.details)
        result.details = json.dumps({**details, "met": _met(details["account"])})
        result.save()
    for submission in rows("Submission").iterator():
        if summaries := tuple(submission.shed):  # each begins with its asset's name
            owned = rows("AssetDB").filter(db_owner_id=submission.character_id)
            names = owned.values_list("db_key", flat=True)
            submission.shed = [n for n in names if any(s.startswith(n) for s in summaries)]
            submission.save()


def _sort_waiting_notices(rows: Rows) -> None:
    """Only the words were stored, so those are all there is to go by."""
    rows("Notice").filter(role__gt=0).update(kind="desk")
    rows("Notice").filter(text__startswith="Reminder: orders for ").update(kind="reminder")
    rows("Notice").filter(text__startswith="Your report").update(kind="report")


def _assume_read(rows: Rows) -> None:
    """No record was kept, and it is safer to tell staff that a report was read."""
    published = {"cycle__state": "published"}
    readers = {
        *rows("Report").filter(**published).values_list("cycle_id", "reader_id"),
        *rows("Addendum").filter(**published).values_list("cycle_id", "reader_id"),
        *rows("Submission").filter(**published).values_list("cycle_id", "character_id"),
    }
    through = max(rows("Addendum").values_list("pk", flat=True), default=0)
    reads = rows("ReportRead")
    reads.bulk_create(
        reads.model(cycle_id=cycle, reader_id=reader, through=through)
        for cycle, reader in readers
        if reader
    )


def _link_jobs(rows: Rows) -> None:
    """Gives each of a softcode game's open jobs the request of its player's submission.

    What the request already holds is not news, so the job is not told of it.
    """
    for job in rows("RelayedJob").filter(closed=False):
        filed = rows("Submission").filter(cycle_id=job.cycle_number, character_id=job.player_id)
        job.request_id = filed.values_list("request_id", flat=True).first()
        said = rows("RequestEntry").filter(request_id=job.request_id).order_by("-pk")
        job.last_entry = said.values_list("pk", flat=True).first() or 0
        job.save()


def fill(apps: Any, schema_editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model("influence", model).objects.using(schema_editor.connection.alias)

    _to_codes(rows)
    _sort_waiting_notices(rows)
    _assume_read(rows)
    _link_jobs(rows)
    rows("RequestEntry").filter(action="rolled dice").update(fixed=True)


class Migration(migrations.Migration):
    dependencies = [("influence", "0003_new_tables")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
