import pytest

from influence.errors import Refusal


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("+job/assign 1=Ann", "forbidden"),
        ("+note/nonsense", "not-found"),
        ("+request Only a title", "usage"),
        (f"+request {'long' * 40}=Help.", "limit"),
    ],
)
def test_a_refusal_names_its_cause_with_a_code(game, line, code):
    game["Ann"].cannot(line, code)


def test_a_refusal_needs_no_code():
    assert Refusal("No.", ["A fault."], "A hint.").code == "refused"
