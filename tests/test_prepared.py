"""A prepared query gives what the same query gives when Django writes it afresh."""

import copy
from datetime import timedelta

import pytest
from django.db import IntegrityError, transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.db.models.sql.compiler import SQLCompiler

from influence.actor import Role
from influence.characters.models import Character, Notice, Paste
from influence.prepared import chainable, prepared

NAMES = ["Ann", "ann", "100% 'sure'", "a_b", "axb", "' OR 1=1 --", "%s", "Zo\u00eb", "7"]


@pytest.fixture
def ids(game):
    people = [
        Character(name=name, key=name.lower(), npc=n % 2 == 0, account_id=n % 3 or None)
        for n, name in enumerate(NAMES)
    ]
    people[1].traits = {"Wits": 3, "Motto": "x"}
    Character.objects.bulk_create(people)
    for n, each in enumerate(people[:5]):
        Notice.objects.create(character=each, text=each.name, created=game.now + timedelta(n))
    Paste.objects.create(character=people[0], command="+note/add")
    return [each.pk for each in people]


@pytest.fixture
def written(monkeypatch):
    """The tables for which Django has written a query."""
    tables, as_sql = [], SQLCompiler.as_sql

    def spy(self, *arguments, **named):
        tables.append(self.query.model)
        return as_sql(self, *arguments, **named)

    monkeypatch.setattr(SQLCompiler, "as_sql", spy)
    return tables


def _as_data(found):
    if isinstance(found, (list, QuerySet)):
        return [_as_data(each) for each in found]
    if isinstance(found, (Character, Notice)):
        related = {name: _as_data(each) for name, each in found._state.fields_cache.items()}
        return vars(found) | {"_state": found._state.adding} | related
    return found


def _both(query, *arguments):
    """`query` takes the two tables: first ours, then Django's own."""
    ours = query(Character.objects.all(), Notice.objects.all(), *arguments)
    return _as_data(ours), _as_data(query(QuerySet(Character), QuerySet(Notice), *arguments))


BY_NAME = {
    "exact": lambda people, _, name: people.filter(name=name),
    "excluded": lambda people, _, name: people.exclude(name=name, account_id=1).order_by("-pk"),
    "either": lambda people, _, name: people.filter(Q(name__gt=name) | ~Q(key=name, npc=True)),
    "contains": lambda people, _, name: people.filter(name__contains=name[1:2]),
    "iexact": lambda people, _, name: people.filter(name__iexact=name),
    "starts": lambda people, _, name: people.filter(name__startswith=name[:2]),
    "in json": lambda people, _, name: people.filter(traits__Motto=name[1:2]),
    "joined": lambda _, post, name: post.filter(character__name=name).select_related("character"),
    "nested": lambda people, post, name: people.filter(
        pk__in=post.exclude(text=name).values("character_id"), name__lte=name
    ),
    "flat": lambda people, _, name: people.filter(name__gte=name).values_list("traits", flat=True),
    "dicts": lambda people, _, name: people.filter(name=name).values("pk", "npc"),
    "deferred": lambda people, _, name: people.filter(name__lt=name).defer("traits"),
    "distinct": lambda people, _, name: people.exclude(name=name).values_list("npc").distinct(),
    "distinct by": lambda people, _, name: people.values_list("npc").distinct().order_by("name"),
    "sliced": lambda people, _, name: people.exclude(name=name).order_by("key", "pk")[2:7][1:3],
    "indexed": lambda people, _, name: people.exclude(name=name).order_by("name")[3],
    "first": lambda people, _, name: people.filter(name__gt=name).first(),
    "first by": lambda people, _, name: people.filter(name__lt=name).order_by("-name").first(),
    "get": lambda people, _, name: people.get(name=name),
    "count": lambda people, _, name: people.filter(name__lt=name).count(),
    "count some": lambda people, _, name: people.filter(name__lt=name)[:2].count(),
    "exists": lambda people, _, name: people.filter(name__lt=name).exists(),
    "expression": lambda people, _, name: people.exclude(name=name).filter(name=F("key")),
    "union": lambda people, _, name: people.filter(name=name) | people.filter(npc=True),
}


@pytest.mark.parametrize("query", BY_NAME.values(), ids=BY_NAME)
def test_any_text(ids, query):
    for name in NAMES:
        ours, djangos = _both(query, name)
        assert ours == djangos


def test_collections_of_every_size(ids):
    for size in range(len(ids) + 1):
        for some in (ids[:size], set(ids[size:]), dict.fromkeys(ids[:size]).keys()):
            for query in (
                lambda people, _, some: people.filter(pk__in=some).order_by("pk"),
                lambda people, _, some: people.exclude(account_id__in=some).count(),
                lambda people, _, some: people.filter(pk__in=iter(some), npc=False).exists(),
            ):
                ours, djangos = _both(query, some)
                assert ours == djangos


def test_times_rows_and_odd_numbers(game, ids):
    ann = Character.objects.get(pk=ids[0])
    for query in (
        lambda _, post: post.filter(created__lt=game.now + timedelta(2)).values_list("created"),
        lambda _, post: post.filter(created__lte=game.now + timedelta(2), role=Role.PLAYER),
        lambda _, post: post.filter(character=ann),
        lambda _, post: post.filter(character_id=str(ann.pk)),
        lambda people, _: people.filter(account_id=None),
        lambda people, _: people.filter(pk__range=(ids[1], ids[3])),
        lambda people, _: people.filter(pk__in=[*ids[:2], *range(10**6, 10**6 + 5000)]),
    ):
        ours, djangos = _both(query)
        assert ours == djangos
        assert ours


def test_a_list_can_be_a_value_too(ids):
    Character.objects.filter(pk=ids[0]).update(traits=["a", "b", "c"])
    assert Character.objects.get(traits=["a", "b", "c"]).pk == ids[0]


def test_get_wants_exactly_one(ids):
    with pytest.raises(Character.DoesNotExist):
        Character.objects.get(name="No one")
    with pytest.raises(Character.MultipleObjectsReturned):
        Character.objects.get(key="ann")


def test_the_sql_is_written_once_and_the_rows_are_never_kept(ids, written):
    @chainable
    def with_post(text):
        post = Notice.objects.filter(character=OuterRef("pk")).exclude(text=text)
        return Character.objects.filter(Exists(post))

    @prepared
    def called(name):
        return Character.objects.filter(name=name)

    def look(name):
        others = with_post(name).filter(name__gte=name).order_by("pk").values_list("name")
        return [each.pk for each in called(name)], [each for (each,) in others]

    assert look("a_b") == ([ids[3]], ["ann", "axb"])
    assert written
    written.clear()
    Notice.objects.filter(text="axb").update(text="ann")
    assert look("ann") == ([ids[1]], [])
    assert written == []


def test_later_changes_to_an_argument_do_not_reach_a_query(ids):
    some = ids[:2]
    query = Character.objects.filter(pk__in=some)
    some.clear()
    assert len(copy.deepcopy(query)) == len(query) == 2


def test_updates_and_deletes_touch_only_their_rows(game, ids):
    later = game.now + timedelta(9)
    assert Character.objects.filter(key="ann").update(traits={"a": "%s"}, account_id=None) == 2
    assert Character.objects.filter(pk__in=[]).update(name="Gone") == 0
    assert Notice.objects.filter(character__npc=True, text__gt="B").update(created=later) == 1
    assert Character.objects.filter(pk=ids[4]).update(account_id=F("account_id") + 5) == 1
    plain = QuerySet(Character).filter(pk__in=ids).order_by("pk")
    assert list(plain.values_list("name", flat=True)) == NAMES
    assert list(plain.values_list("traits", "account_id")[:5]) == [
        *[({"a": "%s"}, None)] * 2,
        *[({}, 2), ({}, None), ({}, 6)],
    ]
    assert [each.text for each in QuerySet(Notice).filter(created=later)] == ["axb"]

    assert Notice.objects.filter(character__key="ann").delete() == (2, {"influence.Notice": 2})
    assert Notice.objects.filter(pk__in=[]).delete() == (0, {})
    Character.objects.filter(pk__in=[ids[0], ids[2]]).delete()
    assert [each.text for each in QuerySet(Notice).order_by("pk")] == ["a_b", "axb"]
    assert not QuerySet(Paste).exists()
    assert not hasattr(Notice.objects, "delete")


def test_saving(ids):
    ann = Character.objects.get(pk=ids[0])
    ann.name, ann.key = "Anne", "anne"
    ann.save(update_fields=["name"])
    assert QuerySet(Character).values_list("name", "key").get(pk=ann.pk) == ("Anne", "ann")
    ann.save()
    assert QuerySet(Character).get(key="anne") == ann
    for pk in ids[:2]:
        Paste(character_id=pk, command="+request").save()
    assert list(QuerySet(Paste).values_list("command", flat=True)) == ["+request"] * 2
    with pytest.raises(IntegrityError), transaction.atomic():
        Paste.objects.create(character_id=ids[0], command="+note")


def test_many_rows_get_their_own_keys(game):
    people = Character.objects.bulk_create(Character(name=f"P{n}", key="p") for n in range(700))
    stored = QuerySet(Character).filter(key="p").values_list("pk", "name")
    assert dict(stored) == {each.pk: each.name for each in people}


def test_rows_that_conflict(ids):
    again = [Paste(character_id=pk, command="new", text="new") for pk in ids[:2]]
    stored = QuerySet(Paste).order_by("pk").values_list("command", "text")
    Paste.objects.bulk_create(again, ignore_conflicts=True)
    assert list(stored.all()) == [("+note/add", ""), ("new", "new")]
    Paste.objects.bulk_create(
        again, update_conflicts=True, unique_fields=["character"], update_fields=["text"]
    )
    assert list(stored.all()) == [("+note/add", "new"), ("new", "new")]
