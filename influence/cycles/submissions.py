"""An influence submission, as a kind of request."""

from collections.abc import Collection, Sequence

from influence import config
from influence.actor import Actor
from influence.characters import players
from influence.cycles.models import Order, Submission
from influence.cycles.ruleset import ruleset
from influence.cycles.services import cycles, items, orders, sight
from influence.requests.models import Request
from influence.text.screens import Block, Heading, Quote, Screen, Text


class Submissions:
    key = orders.REQUEST_KIND

    def claims(self, title: str, text: str) -> bool:
        return config.has_windows() and ruleset().is_form(title, text)

    def near_miss(self, title: str) -> str:
        if not (config.has_windows() and "influence" in title.lower()):
            return ""
        return (
            "This is not a submission form, so it gives no orders. For those, see +influence/form "
            "or +influence/add."
        )

    def file(self, actor: Actor, title: str, text: str) -> Screen:
        return ruleset().submit_form(actor, title, text)

    def hidden_from(self, actor: Actor, numbers: Collection[int]) -> Collection[int]:
        filed = Submission.objects.filter(request_id__in=numbers).exclude(character_id=actor.id)
        rows = filed.values_list("request_id", "cycle_id", "character_id")
        veil = sight.of(actor).veil({row[1] for row in rows}, {row[2] for row in rows})
        unseen = veil.wholly_hidden
        return [row[0] for row in rows if row[1:] in unseen]

    def details(self, actor: Actor, request: Request) -> Sequence[Block]:
        """The orders alone. Results are for the report and the desk."""
        submission = Submission.objects.filter(request=request).select_related("cycle").first()
        if submission is None or not submission.active:
            return []
        cycle, remarks = submission.cycle, submission.remarks
        if submission.character_id == actor.id:
            mine = Order.objects.filter(cycle=cycle, character_id=actor.id).order_by("number")
            shown = [(f"{order.number}.", order.summary, order.text) for order in mine]
        else:
            seen = sight.of(actor)
            theirs = orders.submitted(cycle).filter(character_id=submission.character_id)
            listed = items.of(seen, theirs, cycles.oldest_unpublished().number)
            texts = dict(theirs.values_list("pk", "text"))
            for item in listed:
                seen.record("read", "read", item)
            shown = [(item.address, item.desk_summary, texts[item.pk]) for item in listed]
            if remarks and (players.also_plays(actor) or seen.is_involved):
                remarks = ""  # they may explain an order that is hidden
        blocks: list[Block] = [*([Quote(remarks)] if remarks else []), Heading("Orders")]
        for label, summary, text in shown:
            blocks += [Text(summary, label=label), *([Quote(text)] if text else [])]
        return blocks if shown else [*blocks, Text("None.")]
