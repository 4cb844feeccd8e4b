"""The house rules that every ruleset shares. A ruleset's own document extends this one."""

from dataclasses import field
from typing import Annotated, Any, Literal
from zoneinfo import ZoneInfo, available_timezones

from influence.text import arguments
from influence.text.documents import Before, Document, between, holding
from influence.text.names import closest, quoted

Days = Annotated[int, between(1, 366)]


def _a_zone(name: str) -> str:
    try:
        ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        # Only the city is compared, or any two zones of one continent would seem alike.
        cities = {zone.rpartition("/")[2]: zone for zone in sorted(available_timezones())}
        near = closest(name.rpartition("/")[2], cities)
        fix = "Name a large city that keeps your time, as in Europe/London or America/Chicago."
        advice = f"Did you mean {cities[near]}?" if near else fix
        raise ValueError(f"{quoted(name)} is not an IANA time zone. {advice}") from None
    return name


def _a_wait(days: float | str) -> float | str:
    return days if isinstance(days, str) else between(0, 366)(days)


def _by_name(rulesets: Any) -> Any:
    """A plain list chooses rulesets with their own numbers."""
    named = arguments.items(rulesets) if isinstance(rulesets, str) else rulesets
    return dict.fromkeys(map(str, named)) if isinstance(named, list) else named


Rulesets = Annotated[dict[str, Any], Before(_by_name), holding(1)]


class GameRules(Document):
    rulesets: Rulesets = field(default_factory=dict)
    timezone: Annotated[str, _a_zone] = "UTC"
    window_days: Days = 21
    publish_after_days: Annotated[float | Literal["never"], _a_wait] = 3.0
    remind_hours_before: Annotated[float, between(0, 24 * 366)] = 48.0
    request_buckets: Annotated[tuple[str, ...], holding(1)] = (
        "REQ",
        "INFLUENCE",
        "PLOT",
        "XP",
        "BUILD",
        "BUG",
    )
    request_due_days: Days = 7

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)
