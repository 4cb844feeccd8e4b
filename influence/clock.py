"""The time. The INFLUENCE_CLOCK setting can name a function to ask instead."""

from datetime import UTC, datetime

from django.conf import settings
from django.utils.module_loading import import_string


def now() -> datetime:
    if path := getattr(settings, "INFLUENCE_CLOCK", None):
        injected: datetime = import_string(path)()
        return injected
    return datetime.now(UTC)
