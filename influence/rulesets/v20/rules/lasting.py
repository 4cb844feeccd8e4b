"""How long harm lasts."""

from collections.abc import Iterable
from datetime import datetime

from influence.rulesets.v20.rules.settings import Rules
from influence.rulesets.v20.rules.world import Harm
from influence.text import times


def months_later(start: datetime, months: int, rules: Rules) -> datetime:
    return times.days_later(start, months * rules.month_days, rules.zone)


def harm_ends(harm: Harm, start: datetime, rules: Rules) -> datetime:
    """When a disabled asset returns, or a destroyed one's slot reopens."""
    months = rules.numbers.disabled_months if harm == "disabled" else rules.numbers.destroyed_months
    return months_later(start, months, rules)


def resources_down(
    hits: Iterable[tuple[datetime, int]], at: datetime, rules: Rules
) -> tuple[int, datetime | None]:
    """The dots still lost at a time, and when the next returns.

    One returns a month after the latest hit, and one each month after that.
    """
    lost, latest = 0, None
    for when, dots in sorted(hits):
        if when <= at:
            lost, latest = _recovered(lost, latest, when, rules)[0] + dots, when
    return _recovered(lost, latest, at, rules)


def _recovered(
    lost: int, since: datetime | None, at: datetime, rules: Rules
) -> tuple[int, datetime | None]:
    for month in range(1, lost + 1):
        if since and (due := months_later(since, month, rules)) > at:
            return lost - month + 1, due
    return 0, None
