import pytest
from django.db import transaction

from influence.characters import services as characters
from influence.core import config
from influence.core.actor import Role
from influence.cycles import retracting
from influence.cycles.ledger import turns
from influence.cycles.ledger.rulesets import Chosen
from influence.cycles.windows.models import Result


def tag(game, name):
    return retracting.listed(game.staff.actor, name, 1)[1][0].tag


@pytest.fixture
def published(draft):
    for line in ("answer Ann/Dee=A priest.", "tell Cat=A shot.", "news A fire.", "publish"):
        draft.staff.does(f"+cycle/{line}")
    for name in ("Ann", "Cat"):
        draft[name].notices()
    return draft


@pytest.mark.parametrize("had_read", [False, True])
@pytest.mark.parametrize("new", ["", "=Other words."])
@pytest.mark.parametrize(("name", "old"), [("Ann", "A priest."), ("Cat", "A shot.")])
def test_only_a_reader_who_saw_the_words_hears_that_they_went(published, name, old, new, had_read):
    reader = published[name]
    if had_read:
        assert old in reader.does("+influence/report")
    what = "Ann/Dee" if name == "Ann" else f"Cat #{tag(published, 'Cat')}"
    reply = published.storyteller.does(f"+cycle/retract {what}{new}")
    assert ("It has been read" in reply) == had_read
    assert len(reader.notices("report")) == had_read
    report = reader.does("+influence/report")
    assert old not in report and ("Other words." in report) == bool(new)
    assert Result.objects.filter(owed=True).exists() == (name == "Ann" and not new)
    assert old in published.staff.does("+cycle/log answers")


def test_an_entry_added_after_the_report_was_read_has_not_been(published):
    published["Cat"].does("+influence/report")
    published.staff.does("+cycle/tell Cat@1=Meant for Bob.")
    entries = retracting.listed(published.staff.actor, "cat", 1)[1]
    assert [each.had_read for each in entries] == [False, True]


def test_sending_it_twice_takes_back_only_one_item_of_news(published):
    published.staff.does("+cycle/news @1=A flood.")
    line = f"+cycle/retract news #{tag(published, 'news')}"
    assert "anyone may have read" in published.storyteller.does(line)
    published.storyteller.cannot(line, "not-found")
    published.storyteller.cannot(f"{line}=", "usage")
    news = published["Bob"].does("+influence/news")
    assert "fire" in news and "flood" not in news


def test_one_who_plays_gets_only_their_own_entries(published):
    sam = published.join("Sam", Role.STORYTELLER, account=900)
    characters.remember_role(published["Bob"].character.pk, Role.STORYTELLER, 900)
    sam.cannot(f"+cycle/retract Cat #{tag(published, 'Cat')}", "not-found")
    sam.cannot("+cycle/retract Ann/Dee@1", "not-found")
    sam.does("+cycle/tell Cat@1=Mine.")
    assert [each.text for each in retracting.listed(sam.actor, "Cat", 1)[1]] == ["Mine."]


def test_a_journal_entry_can_be_withdrawn_or_replaced(game):
    game.load("""
        rules: {rulesets: [backing]}
        characters: {Ann: {stats: {Wits: 3}}, Bob: {stats: {Wits: 3}}}
    """)
    ann, sam = game["Ann"], game.join("Sam", Role.STORYTELLER, account=900)
    characters.remember_role(game["Bob"].character.pk, Role.STORYTELLER, 900)
    with transaction.atomic(), turns.taking(config.parts(Chosen)[0], game.staff.actor) as turn:
        turn.tell(ann.actor.id, "The vault is under the mill")
    assert retracting.listed(sam.actor, "Ann", 1)[1] == []
    assert not retracting.entry(game.staff.actor, "Ann", tag(game, "Ann"), "Look north.").had_read
    assert "mill" not in " ".join(ann.notices())
    report = ann.does("+influence/report")
    assert "Look north." in report and "mill" not in report
    assert retracting.entry(game.staff.actor, "Ann", tag(game, "Ann"), "").had_read
    assert "north" not in ann.does("+influence/report")
