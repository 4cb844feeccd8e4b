"""What a game's settings say about our commands, checked."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from re import fullmatch

from django.conf import settings
from django.core.signals import setting_changed
from django.dispatch import receiver

from influence.core import config
from influence.errors import Refusal
from influence.text import names


@dataclass(frozen=True)
class Feature:
    """A name in INFLUENCE_LOCKS, and if `optional` in INFLUENCE_FEATURES_OFF, for some commands."""

    name: str
    commands: tuple[str, ...]
    optional: bool = False


@dataclass(frozen=True, eq=False)
class Options:
    """A name of None keeps that command under +influence alone."""

    names: Mapping[str, str | None]
    locks: Mapping[str, str]
    features_off: Collection[str]
    feature_of: Mapping[str, str]  # by command

    def is_off(self, command: str) -> bool:
        return self.feature_of.get(command) in self.features_off

    def locks_on(self, command: str) -> list[str]:
        """Several commands can submit orders, so the lock on "influence" covers them all."""
        features = {"influence", self.feature_of.get(command)}
        return [lock for feature, lock in self.locks.items() if feature in features]


@cache
def current() -> Options:
    """Refuses a slip, since one in a lock's name would otherwise leave that feature open."""
    features = config.every_part(Feature)
    options = Options(
        getattr(settings, "INFLUENCE_NAMES", {}),
        getattr(settings, "INFLUENCE_LOCKS", {}),
        getattr(settings, "INFLUENCE_FEATURES_OFF", ()),
        {command: feature.name for feature in features for command in feature.commands},
    )
    if not isinstance(options.names, Mapping) or not isinstance(options.locks, Mapping):
        raise Refusal("INFLUENCE_NAMES and INFLUENCE_LOCKS must each be a dict.")
    if not isinstance(options.features_off, list | tuple | set):
        raise Refusal('INFLUENCE_FEATURES_OFF must be a list, such as ["roll"].')
    _require_known("INFLUENCE_NAMES", options.names, options.feature_of)
    _require_known("INFLUENCE_LOCKS", options.locks, [each.name for each in features])
    optional = [each.name for each in features if each.optional]
    _require_known("INFLUENCE_FEATURES_OFF", options.features_off, optional)
    for command, name in options.names.items():
        if name is not None and not fullmatch(r"[+@&]?[a-z][a-z0-9_]*", str(name)):
            raise Refusal(
                f"INFLUENCE_NAMES cannot call {command} {name!r}. "
                'Use one word in lower case, such as "+plans".'
            )
    return options


@receiver(setting_changed)
def _forget(**details: object) -> None:
    current.cache_clear()


def _require_known(setting: str, given: Iterable[str], known: Collection[str]) -> None:
    for name in given:
        if name not in known:
            raise Refusal(
                f"{setting} cannot take {name!r}.{names.did_you_mean(str(name), known)} "
                f"It takes {', '.join(known)}."
            )
