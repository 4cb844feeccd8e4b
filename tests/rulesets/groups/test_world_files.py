"""A file that refers to what does not exist is refused whole, and play never leads to one."""

import pytest
import yaml

from influence.cycles.ledger.models import LedgerRecord
from influence.errors import Refusal
from tests.rulesets.groups.table import world

TASK = {"text": "A step.", "attribute": "power", "days": 2}
JOB = {"group": "choir", "number": 1, "title": "Job", "tasks": [TASK]}
PART = {"group": "dogs", "number": 1, "owner": "choir", "action": 1}


def refusal(game, choir=None, waiting=(), **records):
    file = world(choir={"last_action": 1, **(choir or {})}, dogs={"last_action": 1})
    state = file["state"]["groups"]
    for kind, record in records.items():
        state["records"].setdefault(kind, []).append(record)
    state["waiting"] = list(waiting)
    with pytest.raises(Refusal) as refused:
        game.load(yaml.dump(file))
    assert not LedgerRecord.objects.exists()
    return str(refused.value)


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"choir": {"bonds": ["owls"]}}, 'bonds list of choir names "owls"'),
        ({"choir": {"bonds": ["Dogs"]}}, 'names "Dogs", which is no group\'s id'),
        ({"choir": {"knows": ["owls"]}}, 'knows list of choir names "owls"'),
        ({"choir": {"bonds": ["choir"]}}, "bonded to itself"),
        ({"choir": {"bonds": ["dogs"]}}, "but not dogs to it"),
        ({"member": {"character": "Eve", "group": "owls"}}, 'member Eve names "owls"'),
        ({"member": {"character": "Eve", "group": "dogs"}}, "not among the members of dogs"),
        (
            {"group": {"id": "owls", "name": "Owls", "type": "cult", "members": ["Ann"]}},
            "owls lists Ann",
        ),
        ({"invitation": {"character": "Eve", "group": "owls"}}, 'invitation to Eve names "owls"'),
        ({"action": JOB | {"group": "owls"}}, 'action 1 names "owls"'),
        ({"action": JOB | {"ally": "owls"}}, 'ally in action 1 of choir names "owls"'),
        ({"action": JOB | {"enemy": "owls"}}, 'enemy in action 1 of choir names "owls"'),
        ({"action": JOB | {"enemy": "choir"}}, "one other group"),
        ({"action": JOB | {"ally": "dogs", "enemy": "toll"}}, "one other group"),
        ({"action": JOB | {"ally": "dogs", "state": "offered"}}, "dogs has no part"),
        ({"action": JOB | {"enemy": "dogs", "tasks": []}}, "a war with no tasks"),
        ({"action": JOB | {"tasks": [TASK | {"after": [2]}]}}, "no task 2 to come after"),
        ({"action": JOB | {"number": 2}}, "Raise that to 2"),
        ({"part": PART | {"group": "owls"}}, 'part 1 names "owls"'),
        ({"part": PART | {"owner": "owls"}}, 'owner of part 1 of dogs names "owls"'),
        ({"part": PART}, "no such action"),
        ({"part": PART, "action": JOB | {"ally": "toll"}}, "no such action with dogs"),
    ],
)
def test_a_record_out_of_joint_is_refused(game, changes, said):
    assert said in refusal(game, **changes)


@pytest.mark.parametrize(
    ("event", "details", "said"),
    [
        ("mending", {"group": "owls"}, 'waiting mending names "owls"'),
        ("plan", {"group": "choir", "number": 2}, "action 2, which choir lacks"),
        ("task_due", {"group": "choir", "action": 2, "task": 1}, "task 2.1, which choir lacks"),
        ("task_due", {"group": "choir", "action": 1, "task": 2}, "task 1.2, which choir lacks"),
        ("naming", {"group": "choir", "condition": "Heresy"}, "Heresy, which choir lacks"),
    ],
)
def test_an_event_that_waits_for_nothing_is_refused(game, event, details, said):
    waiting = [{"event": event, "details": details, "question": "Well?"}]
    assert said in refusal(game, waiting=waiting, action=JOB)


def test_a_group_that_ends_leaves_no_invitation_or_question(table):
    t = table()
    t.order("invite Fay")
    t.staff("dissolve Choir/forever")
    t.order("found Moths cult power 3 finesse 3 resistance 3: Us.", "Eve")
    t.order("invite Fay", "Eve")
    t.staff("complication Moths")
    t.order("leave Moths", "Eve")
    assert t.desk() == []
    assert not LedgerRecord.objects.filter(kind="invitation").exists()
