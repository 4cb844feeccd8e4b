"""Denying or cancelling a submission's request."""

from influence.characters import services as characters
from influence.core.actor import Role
from influence.cycles.windows.models import Order, Result, Submission
from influence.cycles.windows.services import cycles


def anns(feud):
    return Submission.objects.get(cycle_id=1, character__name="Ann")


def test_in_the_window_the_orders_are_withdrawn_and_can_be_sent_again(feud):
    number = anns(feud).request_id
    for person, line in ((feud.staff, "+job/deny {}=No."), (feud["Ann"], "+myjob/cancel {}")):
        person.does(line.format(number))
        assert not anns(feud).active
        feud["Ann"].does("+influence/submit")
        assert anns(feud).active
        assert anns(feud).request.is_open


def test_after_the_roll_only_staff_can_end_it_and_its_orders_are_void(feud):
    number = anns(feud).request_id
    feud.now = cycles.the_open_one().deadline
    feud.staff.does("+cycle/resolve")
    assert Result.objects.filter(order__character__name="Ann").exists()
    feud["Ann"].cannot(f"+myjob/cancel {number}")
    feud.staff.cannot(f"+job/approve {number}")
    feud.staff.does(f"+job/deny {number}=No.")
    assert all(order.voided for order in Order.objects.filter(cycle_id=1, character__name="Ann"))
    assert not Result.objects.filter(order__character__name="Ann").exists()


def test_a_storyteller_who_plays_cannot_deny_a_whole_submission(feud):
    sam = feud.join("Sam", Role.STORYTELLER, account=900)
    characters.remember_role(feud["Bob"].character.pk, Role.STORYTELLER, 900)
    feud["Ann"].does("+influence/add Mob=attack Cat")
    sam.cannot(f"+job/deny {anns(feud).request_id}=No.", "forbidden")
    assert anns(feud).active
