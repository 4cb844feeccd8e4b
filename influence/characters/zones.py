"""Each player's own time zone. It changes how a time is shown to them, never when it falls."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

from django.db import models

from influence.characters.models import Character
from influence.core import config
from influence.core.actor import READER, Actor
from influence.errors import Refusal
from influence.text import names

# People give these for a region, but as zones they are missing or never change to summer time.
_REGIONS = {
    "America/New_York": "EST EDT ET Eastern",
    "America/Chicago": "CST CDT CT Central",
    "America/Denver": "MST MDT MT Mountain",
    "America/Los_Angeles": "PST PDT PT Pacific",
    "Europe/London": "BST UK",
    "Europe/Paris": "CET CEST",
    "Australia/Sydney": "AEST AEDT",
    "UTC": "UTC",
    "GMT": "GMT",
}
_FIX = "Give one like America/Chicago, or a large city that keeps your time."


class OwnZone(models.Model):
    character = models.OneToOneField(Character, models.CASCADE, primary_key=True, related_name="+")
    name = models.TextField()


def chosen(character_id: int) -> str:
    return OwnZone.objects.filter(pk=character_id).values_list("name", flat=True).first() or ""


def of(character_id: int) -> ZoneInfo:
    name = chosen(character_id)
    return ZoneInfo(name) if name else config.zone()


def of_everyone() -> Mapping[int, ZoneInfo]:
    """It gives the game's zone for anyone who has chosen none."""
    own = {pk: ZoneInfo(name) for pk, name in OwnZone.objects.values_list("pk", "name")}
    return defaultdict(config.zone, own)


def of_the_reader() -> ZoneInfo:
    """The zone of whoever is being answered. Text that others will read must not use it."""
    actor = READER.get(None)
    if actor is None:
        return config.zone()
    if "zone" not in actor.memo:
        actor.memo["zone"] = chosen(actor.id)
    return ZoneInfo(actor.memo["zone"]) if actor.memo["zone"] else config.zone()


def choose(actor: Actor, typed: str) -> None:
    """With nothing typed, they go back to the game's zone."""
    if typed:
        OwnZone.objects.update_or_create(character_id=actor.id, defaults={"name": _read(typed)})
    else:
        OwnZone.objects.filter(pk=actor.id).delete()
    actor.memo.pop("zone", None)


@cache
def places() -> list[str]:
    """Leaves out Etc/GMT+5 and the like, whose signs are the reverse of what people expect."""
    every = files("tzdata").joinpath("zones").read_text().split()
    return sorted(name for name in every if "/" in name and not name.startswith("Etc/"))


def _read(typed: str) -> str:
    spellings = {name.rpartition("/")[2]: name for name in places()[::-1]}
    spellings |= {name: name for name in places()}
    spellings |= {" ".join(name.split("/")[::-1]): name for name in places()}
    spellings |= {word: name for name, words in _REGIONS.items() for word in words.split()}
    by_key = {_key(spelling): name for spelling, name in spellings.items()}
    # A prefix will not do: "IST" is no way to say Istanbul.
    if found := by_key.get(_key(typed[:60])):
        return found
    advice = names.did_you_mean(typed.rpartition("/")[2], spellings)
    raise Refusal(f"There is no time zone {names.quoted(typed)}.{advice} {_FIX}", code="not-found")


def _key(spelling: str) -> str:
    return names.fold(spelling.replace(",", " ")).removesuffix(" time")
