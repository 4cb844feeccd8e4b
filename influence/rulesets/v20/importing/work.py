"""An import or an export under way, with what V20 adds to each."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime

from influence.cycles.windows.models import Cycle
from influence.rulesets.v20.models import AssetDB, Harm
from influence.rulesets.v20.rules.worldfile.contents import WorldFile
from influence.rulesets.v20.services import loading
from influence.worldfile import job, labels, survey


@dataclass
class Job(job.Job):
    file: WorldFile
    ids: dict[tuple[str, str], int] = field(default_factory=dict)  # (kind, the file's id): our row
    revised: set[str] = field(default_factory=set)  # assets whose records have changed

    def own(self, kind: str, file_id: str) -> str:
        """The game's id for the subject of a clue or a target."""
        if kind in ("area", "unplaced"):
            return file_id
        return str(self.ids["character" if kind == "resources" else kind, file_id])


class Survey(survey.Survey):
    """`world` is the game now, under the names that the file will use."""

    def __init__(self, now: datetime, cycle: Cycle | None) -> None:
        super().__init__(now, cycle)
        self.assets = list(AssetDB.objects.select_related("db_note").order_by("pk"))
        names, called = self.names, asset_labels(self.assets)
        world = loading.city(now, cycle, also=called)
        self.world = replace(
            world,
            characters={pk: replace(c, name=names[int(pk)]) for pk, c in world.characters.items()},
            assets={pk: replace(a, name=called[int(pk)]) for pk, a in world.assets.items()},
        )


def asset_labels(rows: Iterable[AssetDB]) -> dict[int, str]:
    """What a file calls each asset. The names are unique among one owner's."""
    ruined = Harm.in_force().filter(destroyed=True, reversed=False)
    destroyed = set(ruined.values_list("asset_id", flat=True))

    def rank(row: AssetDB) -> tuple[bool, int]:
        return row.db_status == AssetDB.GONE or row.pk in destroyed, -row.pk

    by_owner = defaultdict(list)
    for row in sorted(rows, key=rank):
        by_owner[row.db_owner_id].append((row.pk, row.db_key))
    return {pk: name for held in by_owner.values() for pk, name in labels.distinct(held).items()}
