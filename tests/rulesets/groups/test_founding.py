import pytest

from influence.characters.models import Character
from tests.ledger import question

FOUND = "found Moths coterie power:3 finesse:4 resistance:2=Drawn to light."
FIELDS = ("territory", "doctrine1", "doctrine 2", "doctrine 3", "aspiration", "virtue", "creed")


def propose(t, found=FOUND, merits="Haven 2, Allies 5, Resources 5"):
    t.order(found, "Eve")
    for field in FIELDS:
        t.order(f"detail {field}: Words.", "Eve")
    t.order(f"merits {merits}", "Eve")


def recruit(t):
    t.order("invite Fay", "Eve")
    t.order("join", "Fay")


def test_b1_founding_a_coterie(table):
    t = table()
    assert "from 1 to 5, not 6" in t.refused("found X cult power 6 finesse 2 resistance 1", "Eve")
    assert "add up to 9, not 10" in t.refused("found X cult power 5 fin 4 res 1", "Eve")
    propose(t)
    assert "It takes 2 player characters" in t.refused("submit", "Eve")
    recruit(t)
    assert "12 of 12 merit dots" in t.order("merits haven 2", "Eve")
    t.order("submit", "Eve")
    assert "Esotery 2, Congregation 7" in t.desk()[0]
    t.answer("founded", "approve")
    assert "Eve (rank 2), Fay (rank 1)" in t.sheet("Fay")
    assert "new coterie: Moths" in t.game["Ann"].does("+influence/news")


def test_other_types_take_three_rites_and_everyone_a_home(table):
    t = table()
    propose(t, FOUND.replace("coterie", "cult"), "Allies 5, Resources 3")
    recruit(t)
    refusal = t.refused("submit", "Eve")
    assert "must be its home" in refusal
    assert "one rite each" in refusal
    t.order("merits Allies 4, safe place 1", "Eve")
    t.order("rites A 1, B 2, C 3", "Eve")
    t.order("submit", "Eve")
    assert "Rites: A 1, B 2, C 3" in t.desk()[0]


@pytest.mark.parametrize(
    ("line", "by"),
    [("merits Allies 1", "Eve"), ("detail creed: X", "Eve"), (FOUND, "Eve"), ("leave Mo", "Fay")],
)
def test_a_changed_proposal_leaves_the_desk(table, line, by):
    t = table()
    propose(t)
    recruit(t)
    t.order("submit", "Eve")
    t.order(line, by)
    assert t.desk() == []


def test_only_a_storyteller_learns_that_a_name_is_taken(table):
    t = table(toll={"name": "Moths", "secret": True})
    propose(t)
    recruit(t)
    t.order("submit", "Eve")
    staff = t.game.staff
    assert "already a group" in staff.cannot(f"+cycle/answer {question(staff)}=approve")


def test_one_group_and_one_venue_are_checked_on_joining(table):
    t = table()
    t.staff("venue Eve/werewolf")
    for name in ("Eve", "Cy"):
        assert t.order(f"invite {name}") == f"{name} is invited to Choir."
    assert "werewolf venue" in t.refused("join Choir", "Eve")
    assert "only one group" in t.refused("join Choir", "Cy")
    t.order("uninvite Cy")
    assert "No group has invited you" in t.refused("join Choir", "Cy")


def test_rank_is_capped_and_a_thin_group_only_warns_staff(table):
    t = table()
    assert "from 0 to 2" in t.game.staff.cannot("+influence/staff rank Choir/Bob 3")
    assert "takes a leader" in t.refused("invite Eve", "Bob")
    t.order("leave Choir", "Bob")
    assert "Choir has fewer than 2 player characters." in t.game.staff.notices()
    t.begin(1, "power")


def test_bs2_totem_benefits_are_capped_at_twice_esotery(table):
    assert "15, giving 4 experience" in table(dogs={"totem_points": 15}).sheet("Cy")


def test_a_colony_is_for_good_and_later_details_need_approval(table):
    t = table()
    t.order("colony forever")
    assert "Only a coterie" in t.refused("colony forever")
    t.order("detail doctrine 1: Hoard.")
    assert "Hoard." not in t.sheet()
    t.answer("change", "approve")
    assert "Doctrine 1 Hoard." in t.sheet().replace(":", "")


def test_experience_comes_monthly_and_is_spent_once(table):
    t = table(choir={"experience": 3, "takes_dots": True, "conditions": {"Diminished": {}}})
    assert "costs 4 experience, and Choir has 3" in t.refused("buy power: Drills.")
    t.days(31)
    t.order("buy power: Drills.")
    t.order("buy esotery: A vision.")
    t.answer("Esotery 3", "approve")
    assert "has 0" in t.game.staff.cannot(f"+cycle/answer {question(t.game.staff)}=approve")
    assert "Diminished" not in t.sheet()
    t.staff("rank Choir/Ann 3")
    t.order("buy merit Herd: Coterie dots.")
    t.answer("Herd 1, for 0", "approve")
    assert "0, and 1 free merit dot" in t.sheet()


@pytest.mark.parametrize(("dedicated", "days"), [(False, 30), (True, 90)])
def test_an_absent_member_s_dots_lapse(table, dedicated, days):
    t = table(choir={"dedicated": dedicated, "experience": 9})
    t.order("lend Resources 2", "Bob")
    t.answer("lend", "approve")
    Character.objects.filter(name="Bob").update(status=Character.Status.FROZEN)
    if dedicated:
        assert "kept for replacing" in t.refused("buy power: Drills.")
    t.days(days)
    assert "Resources 2 (Bob)" in t.sheet()
    t.days(1)
    assert "Resources 2" not in t.sheet()


def test_a_purchase_overtaken_by_a_storyteller_never_lowers_a_rating(table):
    t = table(choir={"experience": 9})
    t.order("buy power: Drills.")
    t.staff("set Choir/power: 5")
    assert "already" in t.game.staff.cannot(f"+cycle/answer {question(t.game.staff)}=approve")


def test_a_group_that_buys_esotery_keeps_its_leader(table):
    t = table(choir={"experience": 5})
    t.order("buy esotery: We have grown.")
    t.answer("may it buy", "approve")
    t.order("invite Eve")
    t.refused("invite Fay", "Bob")


def test_setting_an_attribute_gives_back_a_suspended_dot(table):
    t = table(choir={"losses": [{"attribute": "power", "until": "2027-06-01T00:00+00:00"}]})
    t.staff("set Choir/power: 3")
    assert "Power 3" in t.sheet()
