from django.db import models

from influence.characters.models import Character
from influence.columns import InstantField


class Ledger(models.Model):
    """A row for each ruleset that has been played. Every turn locks it."""

    ruleset = models.TextField(primary_key=True)
    rolls = models.BigIntegerField(default=0)  # hidden ones so far


class LedgerRecord(models.Model):
    """A seam.Record as JSON. `head` is the first part of its key, for listing by owner."""

    ruleset = models.TextField()
    kind = models.TextField()
    head = models.TextField()
    key = models.TextField()
    content = models.TextField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["ruleset", "kind", "head", "key"], name="influence_one_record"
            )
        ]


class Awaited(models.Model):
    """A clock's next tick, a timer, or a question. Its row goes in the turn that handles it."""

    CLOCK = "clock"

    ruleset = models.TextField()
    kind = models.TextField()
    head = models.TextField()
    key = models.TextField()
    content = models.TextField()
    due = InstantField(null=True, db_index=True)
    since = InstantField()

    question = models.TextField(default="")
    options = models.JSONField(default=list)
    default = models.TextField(null=True)
    asked_of = models.ForeignKey(Character, models.CASCADE, null=True, related_name="+")
    concerns = models.JSONField(default=list)
    # What is typed to answer it. A serial number would show gaps where others are hidden.
    tag = models.TextField(default="", db_index=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["ruleset", "kind", "head", "key"], name="influence_one_awaited"
            )
        ]


class PastTurn(models.Model):
    """An order or answer that changed something, kept for a time so that it can be undone."""

    ruleset = models.TextField()
    at = InstantField(db_index=True)
    tag = models.TextField(db_index=True)  # a serial number would show gaps where some are hidden
    actor = models.ForeignKey(Character, models.CASCADE, related_name="+")
    is_ruling = models.BooleanField()  # the actor took it as a storyteller
    line = models.TextField()
    concerns = models.JSONField()
    before = models.TextField()  # JSON: see history.Stored
    after = models.TextField()
    read = models.JSONField()
    rolled = models.BooleanField()
    rolled_unseen = models.BooleanField()
    told_others = models.BooleanField()
    told_staff = models.BooleanField()
    final = models.BooleanField()
    undone_by = models.TextField()
    undone = models.BooleanField(default=False)


class JournalEntry(models.Model):
    """Part of a character's running report; or with no reader, of the news."""

    ruleset = models.TextField()
    reader = models.ForeignKey(
        Character, models.CASCADE, null=True, related_name="+", db_index=False
    )
    at = InstantField()
    heading = models.TextField()
    rows = models.TextField()  # JSON
    prose = models.TextField()
    author_name = models.TextField(default="")  # of a storyteller whose turn wrote it
    read = models.BooleanField(default=False)
    turn = models.ForeignKey(PastTurn, models.SET_NULL, null=True, related_name="+")

    class Meta:
        indexes = [models.Index(fields=["reader", "id"], name="influence_journal_reader")]


class DiceWeek(models.Model):
    """A week's seeds, as a cycle has. The action seed is public once the week has ended."""

    starts = InstantField(unique=True)
    ends = InstantField()
    action_seed = models.TextField()
    hidden_seed = models.TextField()
    commitment = models.TextField()


class ShownRoll(models.Model):
    week = models.ForeignKey(DiceWeek, models.CASCADE, related_name="+", db_index=False)
    roller = models.ForeignKey(Character, models.CASCADE, related_name="+", db_index=False)
    ruleset = models.TextField()
    why = models.TextField()
    receipt = models.TextField()
    sides = models.SmallIntegerField()
    faces = models.TextField()
    turn = models.ForeignKey(PastTurn, models.SET_NULL, null=True, related_name="+")
    spare = models.BooleanField(default=False)  # its turn was undone, so it serves the next roll

    class Meta:
        indexes = [
            models.Index(fields=["week", "roller"], name="influence_roll_week"),
            models.Index(
                fields=["ruleset"], condition=models.Q(spare=True), name="influence_spare"
            ),
        ]
