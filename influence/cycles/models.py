from datetime import date

from django.db import models

from influence import config
from influence.characters.models import Character
from influence.columns import InstantField
from influence.prepared import PreparedModel
from influence.requests.models import Request
from influence.text import times


class Cycle(PreparedModel):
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


class Snapshot(PreparedModel):
    """The world and the rules that a cycle was rolled in, for recounts and replays."""

    cycle = models.OneToOneField(Cycle, models.CASCADE, primary_key=True, related_name="+")
    content = models.TextField()


class Submission(PreparedModel):
    """Whether a character's orders count. Standing orders renew with no request."""

    cycle = models.ForeignKey(Cycle, models.CASCADE, related_name="+", db_index=False)
    character = models.ForeignKey(Character, models.PROTECT, related_name="+")
    active = models.BooleanField(default=True)
    request = models.OneToOneField(Request, models.SET_NULL, null=True, related_name="+")
    remarks = models.TextField(default="")  # what a form said outside its actions
    shed = models.JSONField(default=list)  # the summaries of orders removed after a ruling

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["cycle", "character"], name="influence_one_submission")
        ]


def answer_holds(written_for: tuple[str, str], now: tuple[str, str | None], success: bool) -> bool:
    """Each pair is a basis and a gist. Words for another result could tell too much.

    An answer written before the roll has no gist, and holds for any success.
    """
    return written_for == now or (success and written_for == (now[0], ""))


class Order(PreparedModel):
    """`given` and `ruled` are the ruleset's own. The columns after them follow the ruled order."""

    cycle = models.ForeignKey(Cycle, models.CASCADE, related_name="+", db_index=False)
    character = models.ForeignKey(Character, models.PROTECT, related_name="+")
    number = models.IntegerField()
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
    flags = models.TextField(default="")  # one a line

    lapsed = models.TextField(default="")  # why it does not count, as its owner is told
    voided = models.BooleanField(default=False)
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
    def is_answered(self) -> bool:
        result = getattr(self, "result", None)
        written = (self.answer_basis, self.answer_gist)
        return result is not None and answer_holds(
            written, (self.basis, result.gist), result.success
        )


class Topic(PreparedModel):
    """Whom or where an order touches. Rows outlive edits, to keep old log lines hidden too."""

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


class Result(PreparedModel):
    """An order's result, for storytellers. `details` is JSON: see results.OrderResult."""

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


class Report(PreparedModel):
    """What the rules told one reader, as a JSON list of results.Entry."""

    cycle = models.ForeignKey(Cycle, models.CASCADE, related_name="+", db_index=False)
    reader = models.ForeignKey(Character, models.PROTECT, related_name="+")
    entries = models.TextField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["cycle", "reader"], name="influence_one_report")
        ]


class Addendum(PreparedModel):
    """A storyteller's dated words in one report, or with no reader in the city's news."""

    cycle = models.ForeignKey(Cycle, models.CASCADE, related_name="+", db_index=False)
    reader = models.ForeignKey(Character, models.PROTECT, null=True, related_name="+")
    order = models.ForeignKey(Order, models.CASCADE, null=True, related_name="+")
    author_name = models.TextField()
    at = InstantField()
    text = models.TextField()

    class Meta:
        indexes = [models.Index(fields=["cycle", "reader"], name="influence_addendum_reader")]


class PlotNote(PreparedModel):
    """A storyteller's private note, shown with every order that touches its topic."""

    topic = models.TextField(db_index=True)
    label = models.TextField()
    author_name = models.TextField()
    at = InstantField()
    text = models.TextField()


class Peek(PreparedModel):
    """This character's player has read others' orders in this cycle, as a storyteller."""

    cycle = models.ForeignKey(Cycle, models.CASCADE, related_name="+", db_index=False)
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["cycle", "character"], name="influence_one_peek")
        ]
