"""Earlier releases stored results and lapses as sentences. This reads them back into codes.

Their finished accounts and reports are left as they were written.
"""

import json
import re
from typing import Any

from django.db import migrations, models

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


def to_codes(apps: Any, schema_editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model("influence", model).objects.using(schema_editor.connection.alias)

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


class Migration(migrations.Migration):
    dependencies = [
        ("influence", "0003_notice_kind"),
    ]

    operations = [
        migrations.AddField("cycle", "revision", models.IntegerField(default=0)),
        migrations.AddField("order", "asset_name", models.TextField(default="")),
        migrations.AddField("order", "lapse_reason", models.TextField(default="")),
        migrations.RemoveField("order", "voided"),
        migrations.AddField("peek", "flagged", models.BooleanField(default=False)),
        migrations.AddField("report", "facts", models.TextField(default="")),
        migrations.AlterField("report", "entries", models.TextField(default="")),
        migrations.RunPython(to_codes, migrations.RunPython.noop),
    ]
