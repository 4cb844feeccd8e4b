"""Assets and domains as Evennia typeclasses.

A game subclasses one under a new name, and lists it in its settings:

    INFLUENCE_TYPECLASSES = {"contact": "typeclasses.assets.StreetContact"}

Hooks run after the change has been committed. Their errors are logged and undo nothing.
"""

from datetime import datetime
from typing import TYPE_CHECKING, Any

from django.conf import settings
from evennia.typeclasses.managers import TypeclassManager
from evennia.typeclasses.models import TypeclassBase

from influence.core import clock
from influence.rulesets.v20.models import AssetDB, PlaceDB, PlaceRoom

if TYPE_CHECKING:
    from influence.rulesets.v20.rules import world


class Asset(AssetDB, metaclass=TypeclassBase):
    """Has `key`, `owner`, `kind`, `level`, `areas`, `expertise` and `merits`, `db` and `tags`."""

    objects = TypeclassManager()

    @property
    def record(self) -> "world.Asset":
        """As the rules see it now, with its `state` and any return date."""
        from influence.rulesets.v20.services import loading

        return loading.holdings(self.db_owner_id, clock.now(), also=[self.pk]).assets[str(self.pk)]

    def at_first_save(self) -> None:
        """Evennia calls this. Assets begin at `at_approved`."""

    def at_approved(self) -> None:
        """Its note, or a change to it, has come into force."""

    def at_disabled(self, until: datetime) -> None:
        """It is out of action until then."""

    def at_destroyed(self, until: datetime) -> None:
        """It is gone, and its slot reopens then."""


class Contact(Asset):
    """Gathers information and listens for rumors."""


class Ally(Asset):
    """Acts, uncovers and cripples."""


class Spy(Asset):
    """Surveils, monitors, scouts and runs counterintel."""


class Wraith(Spy):
    """A spy whom only those who see spirits can oppose."""


class Backup(Asset):
    """Secures, defends and attacks."""


class Retainer(Asset):
    """Takes any action, on its own `stats`."""


class Domain(PlaceDB, metaclass=TypeclassBase):
    """Any named place. Has `key`, `size`, `countermeasures`, `vigilance` and `secret`."""

    objects = TypeclassManager()

    @staticmethod
    def of_room(room: Any) -> "Domain | None":
        link = PlaceRoom.objects.filter(room_id=room.pk).values("place_id")
        found: Domain | None = PlaceDB.objects.filter(pk__in=link).first()
        return found

    def guards(self, viewer: Any) -> list[str]:
        """Who guards it in live scenes. Raises Refusal unless `viewer` plays a storyteller."""
        from influence.host import roster
        from influence.rulesets.v20.services import scenes

        return scenes.guards_at(roster.actor_for(viewer), self.pk)

    def at_first_save(self) -> None:
        """Evennia calls this."""

    def at_intrusion(self, passed: bool) -> None:
        """A storyteller has run characters against it in a live scene."""


def path_for(kind: str) -> str:
    """The typeclass that a new asset of this kind, or a new "domain", is given."""
    chosen = getattr(settings, "INFLUENCE_TYPECLASSES", {})
    return str(chosen.get(kind, f"{__name__}.{kind.title()}"))
