"""A prepared query gives what the same query gives when Django writes it afresh."""

from datetime import timedelta

import pytest

from influence.characters.models import Character, Notice
from influence.prepared import prepared


def _among(ids, npc):
    return Character.objects.filter(pk__in=ids, npc=npc).order_by("pk")


def _all_but(ids):
    return Character.objects.exclude(pk__in=ids).order_by("pk").values_list("name", "traits")


def _sent_before(when, reader):
    notices = Notice.objects.filter(created__lt=when).values_list("created", "text")
    return notices if reader is None else notices.filter(character_id=reader)


@pytest.fixture
def ids(game):
    return [game[f"P{number}"].character.pk for number in range(9)]


def test_collections_of_every_size(ids):
    among, all_but = prepared(_among), prepared(_all_but)
    for size in range(len(ids) + 1):
        some = ids[len(ids) - size :]
        assert [each.pk for each in among(some, False)] == some
        assert among(some, True) == []
        assert all_but(set(some)) == list(_all_but(some))


def test_times_and_missing_arguments(game, ids):
    Notice.objects.create(character_id=ids[0], text="100% 'sure'", created=game.now)
    sent_before, later = prepared(_sent_before), game.now + timedelta(microseconds=1)
    assert sent_before(later, None) == sent_before(later, ids[0]) == [(game.now, "100% 'sure'")]
    assert sent_before(game.now, None) == sent_before(later, ids[1]) == []


def test_the_sql_is_written_once_and_the_rows_are_never_kept(ids):
    written = []

    @prepared
    def called(name):
        written.append(name)
        return Character.objects.filter(name=name)

    assert [each.pk for each in called("P1")] == [ids[1]]
    Character.objects.filter(pk=ids[1]).update(name="' OR 1=1 --")
    assert called("P1") == []
    assert [each.pk for each in called("' OR 1=1 --")] == [ids[1]]
    assert len(written) == 1
