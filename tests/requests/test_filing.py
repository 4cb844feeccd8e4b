import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from influence.core import limits
from influence.requests.models import Request
from influence.text.escapes import as_typed, printable
from influence.text.screens import Quote
from tests.sample import undone


def quotes(screen):
    return [block.text for block in screen.blocks if isinstance(block, Quote)]


@pytest.mark.parametrize(
    "command",
    ["+request", "+req", "+requests", "request", "+request/create", "+job/create", "+myjob"],
)
def test_every_name_files(game, command):
    assert 'Filed request 1, "Rent", in REQ' in game["Mack"].does(f"{command} Rent=x")
    game["Mack"].does("+MYJOB/ADD 1=x")
    assert 'Mack filed request 1, "Rent"' in game.storyteller.notices()[0]


def test_a_number_for_a_title_points_to_replying(game):
    game["Mack"].does("+request 2nd haven=Where?")
    assert "+myjob/add 12=" in game["Mack"].cannot("+request 12=thanks")
    assert Request.objects.get().title == "2nd haven"


def test_slashes_and_equals_signs_are_kept(game):
    game["Mack"].does("+request Police/Media feud 3/14=5 dots = too much?")
    request = Request.objects.get()
    assert (request.title, request.text) == ("Police/Media feud 3/14", "5 dots = too much?")


def test_markup_is_shown_to_staff_as_typed(game):
    game["Mack"].does("+request buy|rent the club=a |rb |lclook|ltc|le")
    seen = game.staff.sees("+job 1")
    assert "buy|rent the club" in seen
    assert "  > a |rb |lclook|ltc|le\n" in seen


def test_a_line_cannot_pass_for_a_staff_reply(game):
    game["Mack"].does("+request XP=Please.%r 1 Mar 2027 18:00  Staff approved it.")
    assert "\n  >  1 Mar 2027" in game.staff.sees("+job 1")


def test_buckets_come_from_the_house_rules(game):
    mack = game["Mack"]
    assert '"Wits", in XP' in mack.does("+request xp/Wits=Please.")
    assert '"Exit", in BUG' in mack.does("+bug Exit=Broken.")
    game.house_rules("request_buckets: [Help, Lore]")
    assert "Help and Lore" in mack.does("+request/buckets")
    assert '"XP/Wits", in Help' in mack.does("+request XP/Wits=Please.")
    assert '"Exit", in Help' in mack.does("+bug Exit=Broken.")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("+request    =x", "The title is blank"),
        (f"+request {'t' * 300}=x", "300 characters long, and the limit is 120"),
        ("+request Rent=", "Usage: +request"),
        ("+request Rent", "Usage: +request"),
        ("+request Rent=" + "x" * 30_001, "the limit is 30,000"),
        ("+request/paste " + "t" * 300, "the limit is 120"),
        ("+myjob/add one=x", 'as a number, not "one"'),
        ("+myjob/add 1", "then your text"),
    ],
    ids=lambda value: value[:24],
)
def test_bad_input_is_refused_with_its_reason(game, line, reason):
    assert reason in game["Mack"].cannot(line)
    assert not Request.objects.exists()


def test_a_number_is_never_a_prefix(game, mack):
    Request.objects.all().delete()
    for _ in range(11):
        mack.does("+request Rent=x")
    Request.objects.exclude(pk=12).delete()
    game.staff.does("+job 12")
    assert "There is no request 1." in game.staff.cannot("+job 1")


def test_open_requests_are_limited(mack, monkeypatch):
    monkeypatch.setattr(limits, "OPEN_REQUESTS_PER_CHARACTER", 1)
    assert "which is the limit" in mack.cannot("+request More=x")
    mack.does("+myjob/cancel 1")
    mack.does("+request More=x")
    assert "which is the limit" in mack.cannot("+myjob/reopen 1")


def test_pasting_a_request_a_remark_and_a_reply(game):
    mack, staff = game["Mack"], game.staff
    assert '"Past", in PLOT' in mack.pastes("+request/paste PLOT/Past", "One\n\nTwo")
    mack.pastes("+myjob/paste 1", "Three\nFour")
    assert "private remark" in staff.pastes("+job/paste 1", "Secret")
    staff.pastes("+job/reply/paste 1", "Five")
    assert quotes(mack.screen("+myjob 1")) == ["One\n\nTwo", "Three\nFour", "Five"]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])
@given(text=st.text(st.characters() | st.sampled_from("%rRt=/|{}$\n\t ")))
@example(text="page 2 = %%r 100%")
def test_any_text_survives_a_request_and_a_reply(game, text):
    text, mack = printable(f"<{text}>"), game["Mack"]
    with undone():
        mack.does(f"+request Odd={as_typed(text)}")
        game.staff.does(f"+job/reply 1={as_typed(text)}")
        assert quotes(mack.screen("+myjob 1")) == [text, text]


@pytest.mark.parametrize("line", ["BUILD/Roof=It leaks.", "Roof=build/It leaks."])
def test_a_staff_jobs_bucket_goes_before_its_title_or_its_text(game, line):
    assert '"Roof", in BUILD' in game.staff.does(f"+job/create {line}")
    assert "> It leaks." in game.staff.does("+job 1")
