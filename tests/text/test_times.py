from datetime import date

import pytest

from influence.errors import Refusal
from influence.text.times import read_day

WEDNESDAY = date(2027, 3, 10)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("sunday", "2027-03-14"),
        ("this Sun.", "2027-03-14"),
        ("Wednesday", "2027-03-10"),
        ("next wed", "2027-03-17"),
        ("next friday", "2027-03-12"),
        ("thurs night", "2027-03-11"),
        ("today", "2027-03-10"),
        ("Tomorrow", "2027-03-11"),
        ("in 2 weeks", "2027-03-24"),
        ("two weeks", "2027-03-24"),
        ("in two months", "2027-05-10"),
        ("a month", "2027-04-10"),
        ("next week", "2027-03-17"),
        ("3 days", "2027-03-13"),
        ("the 5th", "2027-04-05"),
        ("21st", "2027-03-21"),
        ("4/5", "2027-04-05"),
        ("21/3", "2027-03-21"),
        ("Sunday 21 March", "2027-03-21"),
        ("2027-04-05", "2027-04-05"),
        ("Jan 2", "2028-01-02"),
        ("3/9", "2027-03-09"),
    ],
)
def test_a_day_is_read_as_it_was_meant(typed, meant):
    assert read_day(typed, WEDNESDAY).isoformat() == meant


@pytest.mark.parametrize("typed", ["soon", "", "April", "April 2027", "5pm", "2/30", "month"])
def test_words_that_name_no_day_are_refused(typed):
    with pytest.raises(Refusal):
        read_day(typed, WEDNESDAY)
