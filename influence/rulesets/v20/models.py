from typing import Any, Self

from django.db import models
from evennia.typeclasses.managers import TypedObjectManager
from evennia.typeclasses.models import TypedObject

from influence.characters.models import Character
from influence.columns import InstantField, MappingField
from influence.cycles.windows.models import Cycle
from influence.notes.models import Note


class _Uncached:
    """Keeps rows out of Evennia's instance cache, which a rollback would not undo."""

    @classmethod
    def cache_instance(cls, instance: Any, new: bool = False) -> None:
        return


class AssetDB(_Uncached, TypedObject):
    """Harm is not here: an asset is out of action while a Harm row says so.

    Services write with `bulk_create` and `update`, since off the main thread Evennia's `save`
    runs later, outside the transaction.
    """

    __settingsclasspath__ = __defaultclasspath__ = "influence.rulesets.v20.typeclasses.Asset"
    __applabel__ = "influence"

    PENDING, APPROVED, GONE = "pending", "approved", "gone"

    db_owner = models.ForeignKey(Character, models.PROTECT, related_name="+")
    db_note = models.OneToOneField(Note, models.SET_NULL, null=True, related_name="+")
    db_status = models.TextField(default=APPROVED)
    db_kind = models.TextField()
    db_level = models.SmallIntegerField()
    db_areas = models.JSONField(default=list)
    db_expertise = models.JSONField(default=list)
    db_merits = MappingField(default=dict)
    db_stats = MappingField(default=dict)
    db_specialties = MappingField(default=dict)
    db_sees_spirits = models.BooleanField(default=False)
    db_animal = models.BooleanField(default=False)
    db_ghoul_age = models.IntegerField(null=True)
    db_hired_from = models.IntegerField(null=True)  # cycle numbers
    db_hired_until = models.IntegerField(null=True)
    db_renews = models.BooleanField(default=False)

    objects = TypedObjectManager()

    class Meta:
        verbose_name = "asset"


class PlaceDB(_Uncached, TypedObject):
    __settingsclasspath__ = __defaultclasspath__ = "influence.rulesets.v20.typeclasses.Domain"
    __applabel__ = "influence"

    db_size = models.IntegerField(default=0)
    db_countermeasures = models.IntegerField(default=0)
    db_vigilance = models.IntegerField(default=0)
    db_secret = models.BooleanField(default=False)

    objects = TypedObjectManager()

    class Meta:
        verbose_name = "place"


class Stake(models.Model):
    """A character's standing at a place: a guest, or an owner who may have pooled dots."""

    place = models.ForeignKey(PlaceDB, models.CASCADE, related_name="+", db_index=False)
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    owner = models.BooleanField()
    dots = models.IntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["place", "character"], name="influence_one_stake")
        ]


class PlaceRoom(models.Model):
    room_id = models.BigIntegerField(primary_key=True)
    room_name = models.TextField()
    place = models.ForeignKey(PlaceDB, models.CASCADE, related_name="+")


class Organisation(models.Model):
    name = models.TextField()
    secret = models.BooleanField(default=False)


class Membership(models.Model):
    organisation = models.ForeignKey(Organisation, models.CASCADE, related_name="+", db_index=False)
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["organisation", "character"], name="influence_member")
        ]


class Profile(models.Model):
    """What these rules know of a character beyond the ratings on their sheet."""

    character = models.OneToOneField(
        Character, models.CASCADE, primary_key=True, related_name="v20"
    )
    areas = models.JSONField(default=list)
    specialties = MappingField(default=dict)
    stance = models.TextField(default="evade")
    sees_spirits = models.BooleanField(default=False)


class Allowance(models.Model):
    """What a character has done with one cycle's Influence, other than give orders."""

    cycle = models.ForeignKey(Cycle, models.CASCADE, related_name="+", db_index=False)
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    brokering_tried = models.BooleanField(default=False)
    brokered_area = models.TextField(default="")
    brokered_dice = models.IntegerField(default=0)
    spent_in_scenes = models.IntegerField(default=0)
    brokered_spent_in_scenes = models.IntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["cycle", "character"], name="influence_one_allowance")
        ]


class Effect(models.Model):
    """Counts once its cycle is published. One with no cycle counts at once."""

    IN_FORCE = models.Q(cycle=None) | models.Q(cycle__state=Cycle.State.PUBLISHED)

    cycle = models.ForeignKey(Cycle, models.CASCADE, null=True, related_name="+")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")

    class Meta:
        abstract = True

    @classmethod
    def in_force(cls) -> models.QuerySet[Self]:
        return cls._default_manager.filter(cls.IN_FORCE)


class Harm(Effect):
    asset = models.ForeignKey(AssetDB, models.CASCADE, related_name="+")
    destroyed = models.BooleanField()
    starts = InstantField()
    ends = InstantField()
    reversed = models.BooleanField(default=False)


class ResourceHit(Effect):
    at = InstantField()
    dots = models.IntegerField()
    month_days = models.IntegerField()  # as it was when the cycle was rolled
    reversed = models.BooleanField(default=False)


class Wound(Effect):
    """Only ever reported: the game's own sheet keeps health."""

    lethal = models.IntegerField()
    bashing = models.IntegerField()


class DossierEntry(Effect):
    """A dated copy of something learned: see rules.world.Clue."""

    clue = models.JSONField()
    learned_at = InstantField()
    source = models.TextField()


class Rumour(models.Model):
    topic = models.TextField(db_index=True)
    text = models.TextField()
    grade = models.IntegerField()
    true = models.BooleanField()
    retired = models.BooleanField(default=False)  # kept, since a draft may have drawn it


class RumourHeard(Effect):
    rumour = models.ForeignKey(Rumour, models.CASCADE, related_name="+")


class KeptForm(models.Model):
    """The last form that a character sent, so that it can be mended without pasting again."""

    character = models.OneToOneField(Character, models.CASCADE, primary_key=True, related_name="+")
    text = models.TextField()
    filed_in = models.IntegerField(default=0)  # a cycle's number, or 0 if it was not filed
    awaits_confirmation = models.BooleanField(default=False)
