"""Two things at once, on separate connections. test_databases.py runs these on each database.

The first holds its transaction open while the second starts, which is the worst interleaving.
"""

from concurrent.futures import ThreadPoolExecutor, wait
from datetime import timedelta
from functools import partial

import pytest
from django.db import connection, transaction

from influence.audit.models import AuditEntry
from influence.choice import read_world
from influence.cycles import engines
from influence.cycles.windows.models import Cycle, Order, Result, Submission
from influence.cycles.windows.services import cycles
from influence.notices.models import Notice
from influence.rulesets.v20.models import AssetDB
from influence.worldfile.services import import_world

pytestmark = pytest.mark.django_db(transaction=True)

CITY = """
characters:
  Ann:
    stats: {Influence: 2}
    areas: [Media]
    assets: {Gus: {type: spy, level: 2}, Hal: {type: ally, level: 1, area: Media}}
  Bob: {assets: {Ida: {type: contact, level: 1, area: Media}}}
orders:
  Bob: [{asset: Ida, action: rumors}]
"""


def race(first, second):
    def on_its_own_connection():
        try:
            return second()
        finally:
            connection.close()

    with ThreadPoolExecutor() as threads:
        with transaction.atomic():
            one = first()
            other = threads.submit(on_its_own_connection)
            wait([other], timeout=0.2)
        return one, other.result()


def line(person, text):
    return partial(person.screen, text)


def states():
    return list(Cycle.objects.order_by("number").values_list("state", flat=True))


def logged(text):
    return AuditEntry.objects.filter(text=text).count()


@pytest.fixture
def city(game):
    return game.load(CITY)


@pytest.fixture(params=["staff, staff", "staff, scheduler", "scheduler, staff"])
def rivals(request, city):
    def both(text):
        ways = {"staff": line(city.staff, text), "scheduler": city.tick}
        return [ways[name] for name in request.param.split(", ")]

    return both


def test_a_cycle_is_resolved_once(city, rivals):
    city.now = cycles.the_open_one().deadline
    race(*rivals("+cycle/resolve"))
    assert states() == ["draft", "open"]
    assert (logged("resolved cycle 1"), Result.objects.count()) == (1, 1)


def test_a_cycle_is_published_once(city, rivals):
    city.staff.does("+cycle/resolve now")
    city.now = cycles.oldest_unpublished().publish_at
    race(*rivals("+cycle/publish"))
    assert states() == ["published", "open"]
    assert logged("published cycle 1") == 1
    assert Notice.objects.filter(kind="report").count() == 1


def test_resolve_and_publish_sent_twice_spends_one_window(city):
    _, second = race(*[line(city.staff, "+cycle/resolve/publish now")] * 2)
    assert states() == ["published", "open"]
    assert second.refused and "already published" in str(second)


def test_the_first_window_opens_once(game):
    _, second = race(*[line(game.staff, "+cycle/open")] * 2)
    assert states() == ["open"]
    assert second.refused and "already open" in str(second)


@pytest.mark.parametrize("player_first", [True, False])
def test_a_submission_in_the_last_instant_counts_in_the_cycle_it_is_told(city, player_first):
    city["Ann"].does("+influence/add Gus=surveil Bob")
    deadline = cycles.the_open_one().deadline
    city.now = deadline - timedelta(microseconds=1)
    submit, close = line(city["Ann"], "+influence/submit"), partial(engines.tick, deadline)
    reply = race(submit, close)[0] if player_first else race(close, submit)[1]

    counted_in = 1 if player_first else 2
    hers = {"character": city["Ann"].character}
    assert not reply.refused and f"cycle {counted_in}" in str(reply)
    # Orders that were not submitted by the deadline leave a lapsed copy, for the desk.
    submitted = Submission.objects.filter(**hers).exclude(request=None)
    assert [each.cycle_id for each in submitted] == [counted_in]
    assert [each.cycle_id for each in Order.objects.filter(**hers, lapsed="")] == [counted_in]
    assert Result.objects.count() == 1 + player_first


@pytest.mark.parametrize(
    "lines",
    [
        ("+influence/add Gus=surveil Bob +2", "+influence/add Hal=act +2: Print it."),
        ("+influence/use 2", "+influence/use 2"),
        ("+influence/use 2", "+influence/add Gus=surveil Bob +2"),
        ("+influence/add Gus=surveil Bob +2", "+influence/use 2"),
    ],
)
def test_the_same_dice_are_spent_once(city, lines):
    first, second = race(*(line(city["Ann"], text) for text in lines))
    assert (first.refused, second.refused) == (False, True)
    assert "of Influence" in str(second)


def test_the_same_import_twice_at_once_adds_each_thing_once(city, tmp_path):
    path = tmp_path / "more.yaml"
    path.write_text("characters: {Zed: {npc: true, assets: {Max: {type: spy, level: 1}}}}")
    first, second = race(*[partial(import_world, read_world(path))] * 2)
    assert first.changes and not second.changes
    assert AssetDB.objects.filter(db_key="Max").count() == 1
