from datetime import date
from zoneinfo import ZoneInfo

import pytest

from influence.errors import Refusal
from influence.text.times import as_typed, read_day, read_deadline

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
        ("4/4", "2027-04-04"),
        ("4/15", "2027-04-15"),
        ("5 Apr 27", "2027-04-05"),
        ("21/3", "2027-03-21"),
        ("Sunday 21 March", "2027-03-21"),
        ("2027-04-05", "2027-04-05"),
        ("Jan 2", "2028-01-02"),
        ("Mar 9", "2027-03-09"),
    ],
)
def test_a_day_is_read_as_it_was_meant(typed, meant):
    assert read_day(typed, WEDNESDAY).isoformat() == meant


@pytest.mark.parametrize("typed", ["4/5", "5.4.2027", "Mon 05-04-27"])
def test_a_date_that_reads_two_ways_is_asked_about(typed):
    with pytest.raises(Refusal) as refusal:
        read_day(typed, WEDNESDAY)
    assert refusal.value.code == "ambiguous"


@pytest.mark.parametrize("typed", ["soon", "", "April", "April 2027", "5pm", "2/30", "month"])
def test_words_that_name_no_day_are_refused(typed):
    with pytest.raises(Refusal):
        read_day(typed, WEDNESDAY)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("3/22/27 8pm", "2027-03-23 01:00"),
        ("mar 12 noon", "2027-03-12 18:00"),
        ("friday at 8.30 p.m.", "2027-03-13 02:30"),
        ("9 AM, tomorrow", "2027-03-11 15:00"),
        ("2027-03-12 20:30", "2027-03-13 02:30"),
        ("23:00", "2027-03-11 05:00"),
        ("friday midnight", "2027-03-13 06:00"),
        ("friday", "2027-03-13 06:00"),
    ],
)
def test_a_deadline_keeps_its_time(typed, meant):
    zone = ZoneInfo("America/Chicago")
    deadline = read_deadline(typed, WEDNESDAY, zone)
    assert f"{deadline:%Y-%m-%d %H:%M}" == meant
    assert read_deadline(as_typed(deadline, zone), WEDNESDAY, zone) == deadline


@pytest.mark.parametrize("typed", ["friday 25:00", "friday 8pm EST", "3/12 8pm EST", "soon 8pm"])
def test_a_time_that_cannot_be_kept_is_refused(typed):
    with pytest.raises(Refusal):
        read_deadline(typed, WEDNESDAY, ZoneInfo("UTC"))
