from datetime import date

from django.db import models

from influence.characters.models import Character
from influence.columns import InstantField
from influence.core import config
from influence.cycles.results import Lapse, Lapsed
from influence.requests.models import Request
from influence.text import times


class Cycle(models.Model):
    """One window and its results. Nothing of a draft counts until `state` says published."""

    class State(models.TextChoices):
        OPEN = "open"
        CLOSED = "closed"
        DRAFT = "draft"
        PUBLISHED = "published"

    number = models.IntegerField(primary_key=True)
    state = models.TextField(choices=State.choices, default=State.OPEN, db_index=True)
    # The state that staff have asked for, while a large cycle is on its way there.
    wanted = models.TextField(choices=State.choices, default="")
    held = models.BooleanField(default=False)
    opens_at = InstantField()
    deadline = InstantField()  # the first instant that is too late
    resolve_at = InstantField()  # later than the deadline when staff closed the window early
    resolved_at = InstantField(null=True)
    publish_at = InstantField(null=True)
    published_at = InstantField(null=True)
    players_reminded = models.BooleanField(default=False)
    staff_reminded = models.BooleanField(default=False)
    delayed = models.BooleanField(default=False)
    revision = models.IntegerField(default=0)  # counts changes that would alter its roll
    action_seed = models.TextField()
    hidden_seed = models.TextField()
    commitment = models.TextField()

    def __str__(self) -> str:
        return f"cycle {self.number}"

    @property
    def is_rolled(self) -> bool:
        return self.state in (self.State.DRAFT, self.State.PUBLISHED)

    @property
    def is_published(self) -> bool:
        return self.state == self.State.PUBLISHED

    @property
    def window(self) -> tuple[date, date]:
        first = self.opens_at.astimezone(config.zone()).date()
        return first, max(first, times.last_day(self.deadline, config.zone()))


class Snapshot(models.Model):
    """The world and the rules that a cycle was rolled in, for recounts and replays."""

    cycle = models.OneToOneField(Cycle, models.CASCADE, primary_key=True, related_name="+")
    content = models.TextField()


class Submission(models.Model):
    """Whether a character's orders count. Standing orders renew with no request."""

    cycle = models.ForeignKey(Cycle, models.CASCADE, related_name="+", db_index=False)
    character = models.ForeignKey(Character, models.PROTECT, related_name="+")
    active = models.BooleanField(default=True)
    request = models.OneToOneField(Request, models.SET_NULL, null=True, related_name="+")
    remarks = models.TextField(default="")  # what a form said outside its actions
    held = models.JSONField(default=list)  # a form's faulty actions: see services.orders.Held
    shed = models.JSONField(default=list)  # assets whose order was removed after a ruling

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["cycle", "character"], name="influence_one_submission")
        ]


class EarlierOrders(models.Model):
    """A character's orders as they were before their last change, for +influence/undo."""

    character = models.OneToOneField(Character, models.CASCADE, primary_key=True, related_name="+")
    cycle = models.ForeignKey(Cycle, models.CASCADE, related_name="+", db_index=False)
    orders = models.JSONField()  # the number, content and text of each
    held = models.JSONField()
    remarks = models.TextField()


def answer_holds(written_for: tuple[str, str], now: tuple[str, str | None], success: bool) -> bool:
    """Whether an answer still fits its order. Each pair is the order's basis and its result's gist.

    An answer written before the roll has no gist, and fits any success.
    """
    return written_for == now or (success and written_for == (now[0], ""))


class Order(models.Model):
    """One asset's action in one cycle.

    `given` is the ruleset's JSON for the order as its owner left it, and `ruled` the same after
    any rulings. The columns from `desk_summary` to `flags` describe the ruled order.
    """

    cycle = models.ForeignKey(Cycle, models.CASCADE, related_name="+", db_index=False)
    character = models.ForeignKey(Character, models.PROTECT, related_name="+")
    number = models.IntegerField()
    asset_name = models.TextField(default="")  # with its owner's name, its address
    receipt = models.TextField()
    text = models.TextField(default="")
    summary = models.TextField()  # in its owner's words
    standing = models.BooleanField(default=False)
    given = models.JSONField()
    ruled = models.JSONField(null=True)

    desk_summary = models.TextField()
    rulings = models.TextField(default="")
    basis = models.TextField()  # who does what to whom: an answer is stale if this changes
    guard = models.BooleanField(default=False)
    unread = models.BooleanField(default=False)
    flags = models.TextField(default="")  # packed findings

    lapsed = models.TextField(default="")  # a results.Lapse, or blank if the order counts
    lapse_reason = models.TextField(default="")
    shed = models.BooleanField(default=False)  # its owner rewrote it after a ruling
    seen = models.BooleanField(default=False)  # its flags have been read
    claimed_by = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="+")
    claimed_at = InstantField(null=True)

    answer = models.TextField(default="")
    answered_by = models.TextField(default="")
    answer_basis = models.TextField(default="")  # blank if there is no answer
    answer_gist = models.TextField(default="")  # blank if written before the roll

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["cycle", "character", "number"], name="influence_order_number"
            )
        ]

    @property
    def voided(self) -> bool:
        return self.lapsed == Lapse.VOID

    @property
    def why_lapsed(self) -> str:
        return str(Lapsed(self.lapsed, self.lapse_reason))

    @property
    def is_answered(self) -> bool:
        result = getattr(self, "result", None)
        written = (self.answer_basis, self.answer_gist)
        return result is not None and answer_holds(
            written, (self.basis, result.gist), result.success
        )


class Topic(models.Model):
    """A person or place in an order. Rows outlive edits, to keep log lines hidden."""

    class Tie(models.TextChoices):
        BY = "by"
        AIMS = "aims"
        GUARDS = "guards"
        MENTIONS = "mentions"

    OPPOSED = (Tie.AIMS, Tie.GUARDS)

    order_id = models.BigIntegerField(db_index=True)
    cycle_id = models.IntegerField()
    character_id = models.BigIntegerField()
    key = models.TextField()
    label = models.TextField()
    tie = models.TextField(choices=Tie.choices)
    current = models.BooleanField(default=True)

    class Meta:
        indexes = [
            models.Index(fields=["key", "cycle_id"], name="influence_topic_key"),
            models.Index(fields=["cycle_id"], name="influence_topic_cycle"),
            models.Index(fields=["character_id", "cycle_id"], name="influence_topic_author"),
        ]


class Result(models.Model):
    """A results.OrderResult as stored. `verdict`, `flags` and `effects` are packed findings.

    `details` is JSON. Rows from before 0.3 have a finished "account" there in place of "facts".
    """

    order = models.OneToOneField(Order, models.CASCADE, primary_key=True, related_name="result")
    verdict = models.TextField()
    success = models.BooleanField()
    needs_answer = models.BooleanField()
    doubtful = models.BooleanField()
    gist = models.TextField()
    flags = models.TextField()
    effects = models.TextField()
    details = models.TextField()
    owed = models.BooleanField(default=False)  # published with its answer still to follow

    class Meta:
        indexes = [
            models.Index(fields=["order"], condition=models.Q(owed=True), name="influence_owed")
        ]


class Report(models.Model):
    """What the rules told one reader, as JSON facts. Rows from before 0.3 have only `entries`."""

    cycle = models.ForeignKey(Cycle, models.CASCADE, related_name="+", db_index=False)
    reader = models.ForeignKey(Character, models.PROTECT, related_name="+")
    facts = models.TextField(default="")
    entries = models.TextField(default="")  # a JSON list of results.Entry

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["cycle", "reader"], name="influence_one_report")
        ]


class Addendum(models.Model):
    """A storyteller's dated words in one report, or with no reader in the city's news."""

    cycle = models.ForeignKey(Cycle, models.CASCADE, related_name="+", db_index=False)
    reader = models.ForeignKey(Character, models.PROTECT, null=True, related_name="+")
    order = models.ForeignKey(Order, models.CASCADE, null=True, related_name="+")
    author_name = models.TextField()
    at = InstantField()
    text = models.TextField()

    class Meta:
        indexes = [models.Index(fields=["cycle", "reader"], name="influence_addendum_reader")]


class Amendment(models.Model):
    """A ruling on a published order. Until its author confirms it, `applied_at` is null."""

    cycle = models.ForeignKey(Cycle, models.CASCADE, related_name="+")
    order = models.ForeignKey(Order, models.CASCADE, related_name="+")
    author = models.ForeignKey(Character, models.PROTECT, related_name="+")
    ruling = models.TextField()
    digest = models.TextField()  # of the changes that its author was shown
    applied_at = InstantField(null=True)
    corrected = models.JSONField(default=list)  # the readers whose reports it changed


class SceneCall(models.Model):
    """The request that calls one character to the scene for which an order is held."""

    request = models.OneToOneField(Request, models.CASCADE, primary_key=True, related_name="+")
    order = models.ForeignKey(Order, models.CASCADE, related_name="+")
    settled = models.BooleanField(default=False)  # the row stays, to go on hiding the request


class Query(models.Model):
    """A player's question about a published order, or with no order about their whole report."""

    request = models.OneToOneField(Request, models.CASCADE, primary_key=True, related_name="+")
    cycle = models.ForeignKey(Cycle, models.CASCADE, related_name="+")
    order = models.ForeignKey(Order, models.CASCADE, null=True, related_name="+")


class ReportRead(models.Model):
    """This reader has opened their report, with its added entries up to the id `through`."""

    cycle = models.ForeignKey(Cycle, models.CASCADE, related_name="+", db_index=False)
    reader = models.ForeignKey(Character, models.CASCADE, related_name="+")
    through = models.BigIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["cycle", "reader"], name="influence_one_report_read")
        ]


class PlotNote(models.Model):
    """A storyteller's private note, shown with every order that touches its topic."""

    topic = models.TextField(db_index=True)
    label = models.TextField()
    author_name = models.TextField()
    at = InstantField()
    text = models.TextField()


class Peek(models.Model):
    """This character's player has read others' orders in this cycle, as a storyteller."""

    cycle = models.ForeignKey(Cycle, models.CASCADE, related_name="+", db_index=False)
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    flagged = models.BooleanField(default=False)  # they changed their own orders afterwards

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["cycle", "character"], name="influence_one_peek")
        ]
