"""One export under way."""

from collections import defaultdict
from dataclasses import replace
from datetime import datetime
from typing import Any

from influence.characters.models import Character
from influence.cycles.models import Cycle
from influence.rulesets.v20.importing import labels
from influence.rulesets.v20.models import AssetDB
from influence.rulesets.v20.services import loading

Entry = dict[str, Any]


class Survey:
    """`world` is the game now, under the names that the file will use."""

    def __init__(self, now: datetime, cycle: Cycle | None) -> None:
        self.now, self.cycle = now, cycle
        self.characters = list(Character.objects.order_by("key", "pk"))
        self.assets = list(AssetDB.objects.select_related("db_note").order_by("pk"))
        names, called = labels.of_characters(self.characters), labels.of_assets(self.assets)
        world = loading.city(now, cycle, also=called)
        self.world = replace(
            world,
            characters={pk: replace(c, name=names[int(pk)]) for pk, c in world.characters.items()},
            assets={pk: replace(a, name=called[int(pk)]) for pk, a in world.assets.items()},
        )
        self.zone = world.rules.zone
        self.document: Entry = {}
        self.left_out: list[str] = []
        self.written_notes: set[int] = set()  # those that an asset's entry stands for
        self._people: dict[str, Entry] = defaultdict(dict)
        self._mentioned: set[str] = set()

    def entry(self, character: int | str) -> Entry:
        return self._people[str(character)]

    def name(self, character: int | str) -> str:
        """Also makes sure that the file lists them."""
        self._mentioned.add(str(character))
        return self.world.characters[str(character)].name

    def finished(self) -> Entry:
        people = {
            self.name(row.pk): self.entry(row.pk)
            for row in self.characters
            if self.entry(row.pk).keys() - {"status"} or str(row.pk) in self._mentioned
        }
        window = filled(window=self.document.get("window"))
        return {**window, "characters": people, **filled(**self.document)}


def filled(**values: Any) -> Entry:
    """Those that say something."""
    return {k: list(v) if isinstance(v, tuple) else v for k, v in values.items() if v}
