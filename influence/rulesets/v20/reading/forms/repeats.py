"""Reads an action that says only "same as last time"."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace

from influence.rulesets.v20.reading.forms import actions, asides, printing, weighing
from influence.rulesets.v20.reading.forms.actions import Action
from influence.rulesets.v20.reading.forms.layout import Form
from influence.rulesets.v20.reading.forms.roster import Roster
from influence.rulesets.v20.reading.prose.meaning import UNREAD
from influence.rulesets.v20.rules import budget
from influence.rulesets.v20.rules.world import Order


def without_the_unchanged(form: Form, on_file: Collection[str], roster: Roster) -> Form:
    """Makes a remark of such an action if its asset has an order on file, which then stays."""
    changed, remarks = dict(form.actions), form.remarks[:]
    for number, said in form.actions.items():
        if _is_unchanged(said, roster) and actions.read(said, roster).asset in on_file:
            del changed[number]
            remarks += weighing.as_typed(said).split("\n")
    return replace(form, actions=changed, remarks=remarks)


def from_last_cycle(
    read: list[Action], last_orders: Callable[[], Sequence[Order]], roster: Roster
) -> None:
    """Replaces each such action with its asset's last order, if it had one."""
    places = [n for n, each in enumerate(read) if each.order and _is_unchanged(each.said, roster)]
    # A project or a lent action is more than a form can say, so those are left as questions.
    last = [o for o in (last_orders() if places else ()) if not (o.effort or o.lent_to)]
    for place in places:
        action = read[place]
        if old := next((order for order in last if order.asset == action.asset), None):
            last.remove(old)
            order = replace(old, influence=_influence(action, old, read, roster))
            said = printing.as_action(roster.world, order, roster.directory)
            words = weighing.as_typed(action.said)
            read[place] = again = actions.read(said, roster)
            again.is_repeated, again.asides = True, [words]


def _influence(action: Action, old: Order, read: Sequence[Action], roster: Roster) -> int:
    """What this form gives it, or else as many of its last dice as the other actions leave."""
    assert action.order is not None
    if action.order.influence or action.expected is not None or "influence" in action.said:
        return action.order.influence
    if not budget.can_take_dice(roster.me, roster.world.assets[old.asset]):
        return 0
    left = roster.me.trait("Influence") - sum(each.order.influence for each in read if each.order)
    return max(0, min(old.influence, left))


def _is_unchanged(said: Mapping[str, str], roster: Roster) -> bool:
    words = " ".join(said.get(key, "") for key in ("verb", "target", "location", "prose"))
    return asides.is_unchanged(words.removeprefix(UNREAD), roster)
