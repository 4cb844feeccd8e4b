import random

import pytest
import yaml

from influence.characters import services as characters
from influence.core.actor import Role
from influence.cycles.windows.models import Amendment, Order, Report, Result
from influence.cycles.windows.screens import reports as screens
from influence.cycles.windows.services import amending, drafts, reports
from influence.rulesets.v20.models import Harm, ResourceHit, RumourHeard, Wound
from influence.rulesets.v20.services import loading
from influence.text.layout import as_text
from tests.cities import AREAS, city
from tests.effort import sampled
from tests.sample import undone


def amend(game, line):
    game.staff.does(f"+cycle/amend {line}")
    return game.staff.does("+cycle/amend confirm")


def replays(game, cycle):
    replay = drafts.replay(game.staff.actor, cycle)
    return replay.results_match and replay.reports_match


def knows(person):
    entries = loading.dossier_entries({person.actor.id}).get(person.actor.id, ())
    return [clue.label for clue, *_ in entries]


@pytest.fixture
def exposed(feud):
    """Bob's guard was voided by mistake, so Ann uncovered his network."""
    feud["Ann"].does("+influence/edit 2=uncover Bob")
    feud.pin(Ann_Dee=[9, 2, 2], Ann_Hal=[9, 9, 2, 2], Bob_Gus=[9, 9, 9, 9, 2, 2], Bob_Ida=[2])
    feud.staff.does("+cycle/resolve now")
    feud.staff.does("+cycle/rule Bob/Gus=void")
    feud.staff.does("+cycle/answer Ann/Dee=He meets a priest.")
    feud.staff.does("+cycle/publish")
    feud.wait(days=2)
    for name in ("Ann", "Bob", "Cat"):
        feud[name].notices()
    assert "Bob/Ida" in knows(feud["Ann"])
    return feud


def test_a_preview_shows_everything_and_changes_nothing(exposed):
    report = exposed["Ann"].does("+influence/report")
    exposed["Ann"].does("+influence/give Bob/Ida=Cat")
    exposed["Ann"].does("+influence/add Hal=cripple Bob/Ida")
    shown = exposed.staff.does("+cycle/amend Bob/Gus=clear")
    for part in (
        "Bob/Gus@1 void on guard",
        "Undone: Ann's dossier has Bob/Ida",
        "Cat was handed a copy of Bob/Ida",
        "Ann's report (already read)",
        "Bob's report (not read yet)",
        "Answer: He meets a priest.",
        "Ann/Hal@2 Hal cripples Bob/Ida lapses",
    ):
        assert part in shown
    assert exposed["Ann"].does("+influence/report") == report
    assert "Bob/Ida" in knows(exposed["Ann"])
    assert exposed["Ann"].notices() == []
    exposed.staff.does("+cycle/amend cancel")
    exposed.staff.cannot("+cycle/amend confirm", "not-found")


def test_confirming_puts_it_right_once_and_keeps_the_old_version(exposed):
    exposed.staff.does("+cycle/answer Ann/Dee@1=And a bishop.")
    exposed["Ann"].does("+influence/add Hal=cripple Bob/Ida")
    exposed["Ann"].notices()
    amend(exposed, "Bob/Gus@1=clear")
    exposed.staff.cannot("+cycle/amend confirm", "not-found")
    report = exposed["Ann"].does("+influence/report")
    assert "Corrected on 3 Mar 2027" in report
    assert not any(secret in report for secret in ("priest", "bishop", "Ida", "Gus"))
    assert knows(exposed["Ann"]) == ["Bob/Gus"]
    assert Order.objects.get(cycle=2).lapsed == "illegal"
    assert [len(exposed[name].notices("report")) for name in ("Ann", "Bob", "Cat")] == [1, 1, 0]
    assert "priest" in exposed.staff.does("+cycle/log corrections")
    assert "by Staff: Bob/Gus@1=clear" in exposed.storyteller.does("+cycle/verify 1")
    assert "Corrected on" in exposed["Ann"].does("+influence/verify 1")
    assert replays(exposed, 1)

    amend(exposed, "Bob/Gus@1=void")
    assert "priest" in exposed["Ann"].does("+influence/report")
    assert not Order.objects.get(cycle=2).lapsed


def test_it_asks_again_if_the_game_has_moved_on(exposed):
    exposed.staff.does("+cycle/amend Bob/Gus=clear")
    exposed["Ann"].does("+influence/add Hal=cripple Bob/Ida")
    assert not amending.confirm(exposed.staff.actor)[1]
    assert "Bob/Ida" in knows(exposed["Ann"])
    assert amending.confirm(exposed.staff.actor)[1]


@pytest.mark.parametrize(("step", "fate"), [("resolve", "lapses"), ("resolve/publish", "stands")])
def test_a_later_draft_follows_and_a_later_published_cycle_stands(exposed, step, fate):
    for line in ("add Hal=cripple Bob/Ida", "submit"):
        exposed["Ann"].does(f"+influence/{line}")
    exposed.staff.does(f"+cycle/{step} now")
    assert Harm.objects.filter(cycle=2).exists()
    exposed.staff.does("+cycle/amend Bob/Gus@1=clear")
    later = amending.confirm(exposed.staff.actor)[0].later
    assert [(each.item.address, each.fate) for each in later] == [("Ann/Hal@2", fate)]
    assert Harm.objects.filter(cycle=2).exists() == (fate == "stands")
    assert replays(exposed, 1) and replays(exposed, 2)


def test_undoing_harm_revives_the_orders_that_it_made_lapse(draft):
    for line in ("add Gus=counterintel", "submit"):
        draft["Bob"].does(f"+influence/{line}")
    draft.staff.does("+cycle/publish")
    draft.wait(days=1)
    draft.staff.does("+cycle/resolve now")
    assert Order.objects.get(cycle=2).lapsed
    amend(draft, "Ann/Hal@1=void")
    assert not Harm.objects.exists()
    assert Result.objects.filter(order__cycle=2).count() == 1
    assert replays(draft, 2)


def test_what_staff_reversed_by_hand_stays_reversed(exposed):
    exposed.staff.does("+influence/revoke Ann=Bob/Resources")
    amend(exposed, "Ann/Hal=modifier +4")
    assert "Vault" in knows(exposed["Ann"]) and "Bob/Resources" not in knows(exposed["Ann"])


@pytest.mark.parametrize(
    ("mistake", "mended"),
    [
        ("+note/unapprove Bob/Gus", "+note/approve Bob/Gus"),
        ("+assets/state Bob/Gus=disabled", "+assets/state Bob/Gus=ready"),
        ("+influence/set Bob=Spies 0", "+influence/set Bob=Spies 2"),
        ("+influence/freeze Bob", "+influence/thaw Bob"),
    ],
)
def test_a_lapsed_order_is_revived_once_its_cause_is_mended(feud, mistake, mended):
    feud.staff.does(mistake)
    feud.wait(days=1)
    feud.staff.does("+cycle/resolve/publish now anyway")
    guard = Order.objects.filter(asset_name="Gus", cycle=1)
    assert guard.get().lapsed
    feud.staff.cannot("+cycle/amend Bob/Gus=clear")
    feud.staff.does(mended)
    amend(feud, "Bob/Gus=clear")
    assert not guard.get().lapsed and replays(feud, 1)


def test_publishing_asks_before_it_loses_an_unread_order_and_that_can_be_read_later(feud):
    given = Order.objects.get(asset_name="Gus").given
    Order.objects.filter(asset_name="Gus").update(
        given={"asset": given["asset"], "action": None}, unread=True, guard=False
    )
    assert "Bob/Gus" in feud.staff.cannot("+cycle/resolve/publish now", "confirm")
    feud.staff.does("+cycle/resolve now")
    assert "Bob/Gus" in feud.staff.cannot("+cycle/publish", "confirm")
    feud.staff.does("+cycle/publish anyway")
    amend(feud, "Bob/Gus=modifier +1")
    assert Order.objects.get(asset_name="Gus").lapsed == "unread"
    amend(feud, "Bob/Gus=counterintel Bob")
    assert Order.objects.get(asset_name="Gus").result.verdict == '["guard"]'


@pytest.mark.parametrize("line", ["extend 30", "deadline March 3", "extend May 1"])
def test_a_deadline_that_moves_far_asks_first(feud, line):
    feud.staff.cannot(f"+cycle/{line}", "confirm")
    assert feud["Ann"].notices("calendar") == []
    feud.staff.does(f"+cycle/{line} anyway")
    assert len(feud["Ann"].notices("calendar")) == 1


def test_a_report_stored_as_words_is_not_taken_for_a_changed_one(exposed):
    Report.objects.update(facts="", entries='[["Old", [["Old", "words", "plain"]], ""]]')
    amend(exposed, "Ann/Dee=modifier +1")
    assert Amendment.objects.get().corrected == [exposed["Ann"].actor.id]


def test_only_staff_amend_and_not_their_own_affairs(exposed):
    exposed.storyteller.cannot("+cycle/amend Ann/Dee=void", "forbidden")
    exposed.storyteller.cannot("+cycle/rule Ann/Dee@1=void", "published")
    exposed.staff.does("+cycle/amend Ann/Dee=void")
    characters.remember_role(exposed["Bob"].character.pk, Role.STAFF, 2)  # Staff's own account
    for line in ("confirm", "Ann/Dee=void"):
        exposed.staff.cannot(f"+cycle/amend {line}", "not-found")


def everything(game, names):
    """All that a cycle left behind, and apart from that who sees a mark of correction."""
    readings = {name: reports.own(game[name].actor, 1) for name in names}
    told = {name: as_text(screens.report(each)).splitlines() for name, each in readings.items()}
    for name, lines in told.items():
        if readings[name].corrected:
            del lines[1:3]
    state = {
        "harm": sorted(Harm.objects.values_list("asset", "character", "destroyed", "ends")),
        "hits": sorted(ResourceHit.objects.values_list("character", "dots", "at")),
        "wounds": sorted(Wound.objects.values_list("character", "lethal", "bashing")),
        "heard": sorted(RumourHeard.objects.values_list("character", "rumour")),
        "dossiers": loading.dossier_entries({game[name].actor.id for name in names}),
        "owed": sorted(Result.objects.filter(owed=True).values_list("pk")),
        "reports": told,
    }
    return state, {name for name, each in readings.items() if each.corrected}


@pytest.mark.parametrize("seed", sampled(range(3)))
def test_a_wrong_ruling_amended_is_the_right_one_made_at_first(game, seed):
    rng, world = random.Random(seed), city(seed, players=5, orders_each=6)
    world["rumors"] = [{"about": area, "text": f"{area} {n}."} for area in AREAS for n in range(3)]
    game.load(yaml.dump(world), seed=str(seed))
    game.staff.does("+cycle/resolve now")
    names, given = list(world["characters"]), list(Order.objects.select_related("character"))
    for order in rng.sample(given, 8):
        game.staff.does(f"+cycle/answer {order.character.name}/{order.asset_name}=Words.")
    moved = set()
    for order in rng.sample(given, 7):
        address = f"{order.character.name}/{order.asset_name}"
        pair = rng.choice([["void", "clear"], ["modifier -9", "modifier +9"]])
        wrong, right = rng.sample(pair, 2)
        with undone():
            game.staff.does(f"+cycle/rule {address}={right}")
            game.staff.does("+cycle/publish")
            wanted, _ = everything(game, names)
        with undone():
            game.staff.does(f"+cycle/rule {address}={wrong}")
            game.staff.does("+cycle/publish")
            mistaken, _ = everything(game, names)
            amend(game, f"{address}={right}")
            amended, marked = everything(game, names)
            assert amended == wanted and replays(game, 1)
        assert marked == {n for n in names if mistaken["reports"][n] != wanted["reports"][n]}
        moved |= {part for part in wanted if wanted[part] != mistaken[part]}
    assert "reports" in moved and moved & {"harm", "dossiers", "hits"}
