import pytest
from hypothesis import given, seed
from hypothesis import strategies as st

from influence.rulesets.groups.rules.track import KINDS, Track
from tests.rulesets.groups.table import HIT

STEPS = st.tuples(
    st.sampled_from(["hurt", "hurt", "heal", "freeze", "resize"]),
    st.sampled_from(KINDS),
    st.integers(1, 9),
)


def severity(track):
    return track.bashing + 2 * track.lethal + 3 * track.aggravated


@seed(1)
@given(st.lists(STEPS, min_size=5, max_size=40))
def test_the_track_is_always_legal(steps):
    track, boxes = Track(), 7
    for step, kind, points in steps:
        before = track
        if step == "hurt":
            track = track.hurt(kind, points, boxes)
            assert track.filled == min(boxes, before.filled + points)
            assert severity(track) >= min(3 * boxes, severity(before) + points)
            assert track.frozen <= max(0, before.frozen - points)
        elif step == "heal":
            track = track.healed(kind, points)
            assert track.frozen == before.frozen
        elif step == "freeze":
            track = track.freeze(points)
        else:
            track = track.fitted(boxes := 4 + points)
            assert track.filled == min(boxes, before.filled)
        assert min(track.bashing, track.aggravated) >= 0
        assert 0 <= track.frozen <= track.lethal
        assert track.bashing + track.lethal + track.aggravated <= boxes
        assert track.drawn(boxes).count("[") == boxes


def split(t):
    t.staff("damage Choir/7 lethal")
    t.answer("in schism", "neither")
    return t


def test_b3_damage_rolls_over_into_shaken_faith_and_schism(table):
    t = table()
    t.staff("damage Choir/5 lethal")
    assert "Shaken Faith" not in t.sheet()
    t.staff("damage Choir/2 bashing")
    assert "Shaken Faith" in t.sheet()
    assert "7 lethal. It is in schism." in t.staff("damage Choir/2 bashing")
    assert t.desk("has broken") == []
    t.order("schism splinter")
    assert f" {'[_]' * 6} unhurt" in t.sheet()
    assert "Diminished" in t.sheet()


def test_b3_an_ignored_schism_bleeds_on_days_4_to_10_and_only_staff_disband(table):
    t = split(table())
    t.days(3)
    assert "1 aggravated" not in t.sheet()
    assert "cannot act" in t.refused(f"submit {t.draft(1, 'power')}")
    for day in range(1, 8):
        assert t.desk() == []
        t.days(1)
        assert f"{day} aggravated" in t.sheet()
    t.days(60)
    assert len(t.desk("disband")) == 1
    t.order("schism purge")
    assert t.desk() == []


def test_a_schism_holds_up_a_task(table):
    t = table()
    t.begin(1, "power days 4")
    split(t).days(5)
    t.order("schism resolve")
    t.days(1, HIT)


@pytest.mark.parametrize(
    ("way", "attribute", "price"),
    [("purge", "power", "Notoriety"), ("resolve", "finesse", "Leveraged")],
)
def test_a_suspended_dot_cannot_be_raised_and_returns(table, way, attribute, price):
    t = split(table(choir={attribute: 1, "experience": 9}))
    t.order(f"schism {way}")
    assert f"{attribute.title()} 0" in t.sheet()
    assert price in t.sheet()
    assert "cannot be raised" in t.refused(f"buy {attribute}: Drills.")
    assert "left to lose" in split(t).refused(f"schism {way}")
    t.days(91)
    assert f"{attribute.title()} 1" in t.sheet()


def test_the_lightest_heals_first_each_at_its_rate(table):
    t = table()
    for kind in KINDS:
        t.staff(f"damage Choir/1 {kind}")
    for kind, days in zip(KINDS, (2, 7, 30), strict=True):
        t.days(days - 1)
        assert kind in t.sheet()
        t.days(1)
        assert kind not in t.sheet()


def test_freezing_stops_the_bleeding_until_the_power_ends(table):
    t = split(table())
    assert "reaches 20" in t.game.staff.cannot("+influence/staff freeze Choir/2 reach 19")
    t.staff("freeze Choir/2 reach 20 days 6")
    t.days(5.5)
    t.order(f"submit {t.draft(1, 'power')}")
    assert "7 lethal, 2 frozen" in t.sheet()
    t.days(0.6)
    assert "3 aggravated, 4 lethal" in t.sheet()
    assert "Diminished" in t.sheet()


def test_a_frozen_group_can_heal_out_of_schism_and_damage_thaws_it(table):
    t = split(table())
    t.staff("freeze Choir/3 reach 20")
    t.days(7)
    assert "6 lethal, 1 bashing, 2 frozen" in t.staff("damage Choir/1 bashing")
    assert "aggravated" not in t.staff("thaw Choir")
    assert "Diminished" in t.sheet()
