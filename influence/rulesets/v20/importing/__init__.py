"""V20's part of an import or export. New state gets a module of its own, listed in `IMPORTER`."""

from influence.core import clock
from influence.cycles.windows.services import cycles
from influence.rulesets.v20 import models
from influence.rulesets.v20.importing import (
    assets,
    forms,
    knowledge,
    notes,
    orders,
    people,
    places,
    projects,
)
from influence.rulesets.v20.importing.work import Job, Survey
from influence.rulesets.v20.rules.worldfile import sheets
from influence.rulesets.v20.rules.worldfile.roster import roster_csv
from influence.rulesets.v20.services import loading
from influence.worldfile.services import Importer


def _roster(survey: Survey) -> bytes:
    people.describe(survey)
    assets.describe(survey, roster=True)
    listed = survey.finished()["characters"]
    present = {name: entry for name, entry in listed.items() if entry.get("status") != "retired"}
    return roster_csv(present, survey.world.rules)


def disagreements() -> list[str]:
    """Lists the sheets that do not pay for what their characters hold. Only staff may see it."""
    world = loading.city(clock.now(), cycles.open_or_none())
    rows = models.Stake.objects.values_list("place_id", "character_id", "dots")
    stakes = {(str(place), str(owner)): dots for place, owner, dots in rows}
    return sorted(
        f"{owner.name}/{asset}: {fault}" if asset else f"{owner.name}: {fault}"
        for owner, asset, fault in sheets.disagreements(world, stakes)
        if owner.active
    )


IMPORTER = Importer(
    (people, assets, notes, places, projects, knowledge, orders, forms),
    Job,
    Survey,
    _roster,
    disagreements,
)
