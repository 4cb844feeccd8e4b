import pytest

from influence.characters import services as characters
from influence.core.actor import Role
from influence.cycles.windows.models import Query, Submission
from influence.cycles.windows.services import queries


@pytest.fixture
def published(draft):
    draft.staff.does("+cycle/publish")
    return draft


def test_a_query_reaches_the_desk_with_its_order_beside_it(published):
    ann, teller = published["Ann"], published.storyteller
    ann.cannot("+influence/query Mob=Why?", "not-found")
    for which in ("dee", "1@1"):
        ann.does(f"+influence/query {which}=Should Gangs have counted?")
    number = Query.objects.get().request.number
    assert len(teller.notices("request")) == 2
    assert f"+job {number}" in teller.does("+cycle/queue")
    assert "Bob/Gus, who loses by 2" in teller.does(f"+job {number}")
    own = ann.does(f"+myjob {number}")
    assert "Dee gathers" in own and "Gus" not in own
    teller.does(f"+job/close {number}=No.")
    assert queries.waiting(teller.actor) == []
    ann.does(f"+myjob/add {number}=Are you sure?")
    assert len(queries.waiting(teller.actor)) == 1


def test_a_reply_on_a_published_submission_is_a_query(published):
    number = Submission.objects.get(cycle=1, character=published["Bob"].character).request.number
    published["Bob"].does(f"+myjob/add {number}=How was Gus hurt?")
    (request,) = queries.waiting(published.storyteller.actor)
    shown = published.storyteller.does(f"+job {request.number}")
    assert "How was Gus hurt?" in shown and "Bob/Gus@1" in shown


@pytest.mark.parametrize("line", ["Dee=Why?", "Why was I robbed?"])
def test_a_storyteller_hears_nothing_of_a_query_that_may_concern_them(published, line):
    sam = published.join("Sam", Role.STORYTELLER, account=900)
    characters.remember_role(published["Bob"].character.pk, Role.STORYTELLER, 900)
    published["Bob"].notices()
    published["Ann" if "=" in line else "Cat"].does(f"+influence/query {line}")
    sam.cannot(f"+job {Query.objects.get().request.number}")
    assert sam.notices() == published["Bob"].notices() == queries.waiting(sam.actor) == []
    assert len(queries.waiting(published.staff.actor)) == 1
