"""The house rules that every ruleset shares. A ruleset's own model extends this one."""

from functools import cached_property
from typing import Annotated, Literal
from zoneinfo import ZoneInfo, available_timezones

from pydantic import Field, field_validator

from influence.text.documents import Document
from influence.text.names import did_you_mean, quoted


class GameRules(Document):
    timezone: str = "UTC"
    window_days: int = Field(21, ge=1, le=366)
    publish_after_days: Annotated[float, Field(ge=0, le=366)] | Literal["never"] = 3
    remind_hours_before: float = Field(48, ge=0, le=24 * 366)
    request_buckets: tuple[str, ...] = Field(
        ("REQ", "INFLUENCE", "PLOT", "XP", "BUILD", "BUG"), min_length=1
    )
    request_due_days: int = Field(7, ge=1, le=366)

    @field_validator("timezone")
    @classmethod
    def _is_a_zone(cls, name: str) -> str:
        try:
            ZoneInfo(name)
        except (KeyError, ValueError, OSError):
            advice = did_you_mean(name, available_timezones()) or " Use one like America/Chicago."
            raise ValueError(f"{quoted(name)} is not an IANA time zone.{advice}") from None
        return name

    @cached_property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)
