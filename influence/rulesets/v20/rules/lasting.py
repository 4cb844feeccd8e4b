"""How long harm lasts."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from influence.rulesets.v20.rules.settings import Rules
from influence.rulesets.v20.rules.world import Harm
from influence.text import times


class Hit(NamedTuple):
    at: datetime
    dots: int
    month_days: int


def months_later(start: datetime, months: int, rules: Rules) -> datetime:
    return times.days_later(start, months * rules.month_days, rules.zone)


def harm_ends(harm: Harm, start: datetime, rules: Rules) -> datetime:
    """When a disabled asset returns, or a destroyed one's slot reopens."""
    months = rules.numbers.disabled_months if harm == "disabled" else rules.numbers.destroyed_months
    return months_later(start, months, rules)


def resources_down(hits: Iterable[Hit], at: datetime, rules: Rules) -> tuple[int, datetime | None]:
    """The dots still lost at a time, and when the next returns.

    One returns a month after the latest hit, and one each month after that.
    """
    lost, latest = 0, None
    for hit in sorted(hits):
        if hit.at <= at:
            lost, latest = _recovered(lost, latest, hit.at, rules)[0] + hit.dots, hit
    return _recovered(lost, latest, at, rules)


def _recovered(
    lost: int, since: Hit | None, at: datetime, rules: Rules
) -> tuple[int, datetime | None]:
    for month in range(1, lost + 1):
        if since and (due := times.days_later(since.at, month * since.month_days, rules.zone)) > at:
            return lost - month + 1, due
    return 0, None
