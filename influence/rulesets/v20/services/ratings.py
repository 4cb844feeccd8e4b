"""A character's ratings: the game's own sheet, over ours.

Read them here or from a loaded world, never from `Character.traits`, which is only our sheet.
"""

from collections.abc import Sequence
from typing import cast

from django.db.models import Exists, OuterRef

from influence.characters import sheets
from influence.characters.models import Character
from influence.characters.sheets import Person
from influence.core import config
from influence.core.actor import Role
from influence.errors import Refusal
from influence.rulesets.v20.rules.settings import Rules
from influence.rulesets.v20.rules.tables import TOP_LEVEL


def of(who: Character) -> dict[str, int]:
    return {**who.traits, **_on_host_sheet(who)}


def require_ours_to_set(who: Character, trait: str, rating: int) -> None:
    """Repeating the game's own rating is allowed, as that is how a specialty is named."""
    held = _on_host_sheet(who).get(trait, rating)
    if held != rating:
        raise Refusal(
            f"{who.name}'s {trait} is {held} on the game's own sheet, which is the one that "
            "counts. Change it there. Nothing was changed."
        )


def on_host_sheets(people: Sequence[Person]) -> dict[int, dict[str, int]]:
    """A game's scale may run past ours, where Influence and the ladders of assets end."""
    tables = cast("Rules", config.house_rules()).tables
    ladders = (kind.backgrounds for name, kind in tables.kinds.items() if name != "retainer")
    capped = {"Influence"}.union(*ladders)
    return {
        pk: {
            trait: max(0, min(dots, TOP_LEVEL) if trait in capped else dots)
            for trait, dots in held.items()
        }
        for pk, held in sheets.host_ratings(people, tables.trait_names).items()
    }


def offstage() -> list[int]:
    """Storytellers' own logins: an account's first character, with no sheet of either kind.

    A later one stays public, or its absence would tell players whose alt it is.
    """
    people = [Person(*row) for row in _storytellers_without_traits()]
    hosted = on_host_sheets(people)
    return [pk for pk, *_ in people if not hosted.get(pk)]


def _storytellers_without_traits() -> list[tuple[int, str, int | None]]:
    sheetless = Character.objects.filter(last_role__gte=Role.STORYTELLER, traits={})
    earlier = Character.objects.filter(account_id=OuterRef("account_id"), pk__lt=OuterRef("pk"))
    return list(
        sheetless.exclude(Exists(earlier.filter(npc=False))).values_list("pk", "name", "object_id")
    )


def _on_host_sheet(who: Character) -> dict[str, int]:
    return on_host_sheets([Person(who.pk, who.name, who.object_id)]).get(who.pk, {})
