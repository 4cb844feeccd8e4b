"""The buckets that the house rules name."""

from influence.core import config
from influence.text import names


def every() -> tuple[str, ...]:
    return config.house_rules().request_buckets


def named(typed: str) -> str | None:
    return next((name for name in every() if names.fold(name) == names.fold(typed)), None)


def named_or_first(typed: str) -> str:
    return named(typed) or every()[0]


def pick(typed: str) -> str:
    return names.pick_name(typed, every(), "There is no bucket")


def split_title(typed: str) -> tuple[str, str]:
    """A slash belongs to the title unless a bucket's whole name comes before it."""
    first, slash, rest = typed.partition("/")
    bucket = named(first) if slash else None
    return (bucket, rest.strip()) if bucket else (every()[0], typed)
