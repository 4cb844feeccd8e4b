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


@pytest.mark.parametrize(
    ("lines", "is_listed", "goes_on"),
    [
        ([], False, False),
        (["Ann: Sorry, that was rushed."], True, False),
        (["Ann: May I meet the prince?", "Ann: No hurry."], True, True),
        (["Ann: May I meet the prince?", "Storyteller: Yes."], False, False),
        (["Storyteller: Whom?", "Ann: May I meet the prince?"], True, True),
    ],
)
def test_words_on_a_submission_wait_for_an_answer(feud, lines, is_listed, goes_on):
    request = Submission.objects.get(character=feud["Ann"].character).request
    for name, text in (line.split(": ") for line in lines):
        said = feud[name].does(f"+job/reply {request.number}={text}")
        assert ("unchanged" in said) == (name == "Ann")
    assert (f"+job {request.number}" in feud.storyteller.does("+cycle/queue")) == is_listed
    feud.staff.does("+cycle/resolve/publish now")
    waiting = queries.waiting(feud.storyteller.actor)
    assert ["the prince?" in each.text for each in waiting] == [True] * goes_on


def test_a_question_in_a_forms_remarks_outlives_its_cycle(feud):
    feud["Cat"].does("+influence/submit Eli: gather Bob%r%rps can I get a scene with the prince?")
    feud.staff.does("+cycle/resolve/publish now")
    (request,) = queries.waiting(feud.storyteller.actor)
    assert "the prince?" in feud["Cat"].does(f"+myjob {request.number}")


def test_a_correction_is_shown_beside_the_order_until_it_is_answered(feud):
    number = Submission.objects.get(character=feud["Ann"].character).request.number
    feud["Ann"].does(f"+myjob/add {number}=Make that the police chief, not the mayor.")
    assert "police chief" in feud.staff.does("+cycle/view Ann/Dee")
    sam = feud.join("Sam", Role.STORYTELLER, account=900)
    feud.staff.does("+cycle/alt Cat=Sam")
    assert "police chief" not in sam.does("+cycle/view Ann/Dee")
    feud.staff.does(f"+job/reply {number}=Noted.")
    assert "police chief" not in feud.staff.does("+cycle/view Ann/Dee")


def test_a_request_to_cancel_an_action_is_told_that_it_did_not(feud):
    assert "unchanged" in feud["Ann"].does("+request oops=Actually cancel Hal's action please")
