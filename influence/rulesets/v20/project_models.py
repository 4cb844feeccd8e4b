"""Projects, and the agreements by which characters work together."""

from django.db import models

from influence.characters.models import Character
from influence.rulesets.v20.models import AssetDB, Effect


class Project(models.Model):
    """It stores no total. That is worked out from its steps, so an amendment corrects it too."""

    owner = models.ForeignKey(Character, models.PROTECT, related_name="+")
    name = models.TextField()
    text = models.TextField(default="")
    needed = models.IntegerField(default=0)  # 0 while it is only proposed
    veiled = models.BooleanField(default=False)  # its team gets words, and no numbers
    closed = models.BooleanField(default=False)
    concerns = models.JSONField(default=list)  # the characters whom its name or text speaks of


class ProjectStep(Effect):
    """What one order did for or against a project. With no cycle, it is a ruling."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="+")
    turn = models.IntegerField()  # its cycle's number, or that of the last one before the ruling
    successes = models.IntegerField()
    order = models.IntegerField(null=True)


class Rival(models.Model):
    """This character has learned of a project, and may work against it."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="+", db_index=False)
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["project", "character"], name="influence_one_rival")
        ]


class Pact(models.Model):
    """One character shares an asset, or else a project, with another."""

    class State(models.TextChoices):
        OFFERED = "offered"
        AGREED = "agreed"
        ALLOWED = "allowed"
        ENDED = "ended"  # kept, since old orders may still name the asset

    # A pact does not follow an asset that is handed to someone else.
    STANDS = ~models.Q(state=State.ENDED) & (
        models.Q(asset=None) | models.Q(asset__db_owner=models.F("giver"))
    )

    giver = models.ForeignKey(Character, models.CASCADE, related_name="+")
    taker = models.ForeignKey(Character, models.CASCADE, related_name="+")
    asset = models.ForeignKey(AssetDB, models.CASCADE, null=True, related_name="+")
    project = models.ForeignKey(Project, models.CASCADE, null=True, related_name="+")
    state = models.TextField(choices=State.choices, default=State.OFFERED)

    @classmethod
    def in_force(cls) -> "models.QuerySet[Pact]":
        return cls.objects.filter(cls.STANDS, state=cls.State.ALLOWED).order_by("pk")

    @property
    def thing(self) -> str:
        if self.project:
            return self.project.name
        assert self.asset is not None
        return str(self.asset.db_key)
