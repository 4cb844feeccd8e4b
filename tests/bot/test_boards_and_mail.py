"""What the game's board and its players' mailboxes are sent, under either engine."""

import pytest

from influence.cycles.ledger.models import JournalEntry
from tests.bot.relay import GINA, MACK, WIZARD
from tests.bot.texts import form


@pytest.fixture
def ledger(relay, game):
    game.house_rules("rulesets: [backing, groups, periphery, tokens]")
    relay.beat()
    relay.beat()
    return relay


def having(word, texts):
    return [text for text in texts if word in text]


def test_the_ledgers_news_is_posted_once_and_no_ones_journal_is(ledger):
    ledger.types(WIZARD, "+cycle/news The bridge is down.")
    ledger.types(WIZARD, "+cycle/tell Mack=A courier waits.")
    ledger.beat()
    ledger.connect()
    ledger.beat()
    assert len(having("bridge", ledger.posts)) == 1
    assert not having("courier", ledger.posts)
    assert not ledger.mails


def test_news_that_is_stale_or_was_taken_back_is_not_posted(ledger, game):
    ledger.types(WIZARD, "+cycle/news The bridge is down.")
    game.wait(days=8)
    ledger.types(WIZARD, "+cycle/news The mill is sold.")
    ledger.types(WIZARD, "+cycle/news The well is dry.")
    JournalEntry.objects.filter(prose__contains="mill").delete()
    ledger.beat()
    assert [len(having(word, ledger.posts)) for word in ("bridge", "mill", "well")] == [0, 0, 1]


def test_each_week_is_posted_once_however_many_rulesets_have_one(ledger, game):
    assert len(having("this week", ledger.posts)) == 1
    game.wait(days=7)
    for _ in range(3):
        ledger.beat()
    first, second = having("this week", ledger.posts)
    assert first != second


def test_a_journal_is_mailed_once_to_the_player_who_asked_and_counts_as_read(ledger):
    ledger.types(MACK, "+influence/mail on")
    ledger.types(WIZARD, "+cycle/tell Mack=A courier waits.")
    ledger.types(WIZARD, "+cycle/tell Gina=A raven waits.")
    ledger.beat()
    ledger.beat()
    ((reader, text),) = ledger.mails
    assert (reader, "courier" in text, "raven" in text) == (MACK, True, False)
    read = JournalEntry.objects.filter(prose__contains="waits").order_by("pk")
    assert [entry.read for entry in read] == [True, False]

    ledger.types(MACK, "+influence/mail off")
    ledger.types(WIZARD, "+cycle/tell Mack=The courier has left.")
    ledger.beat()
    assert len(ledger.mails) == 1


def test_a_game_with_both_engines_mails_from_both(relay, game):
    game.house_rules("rulesets: [v20, backing]")
    relay.types(MACK, "+influence/mail on")
    relay.types(MACK, f"+influence/submit {form()}")
    relay.types(GINA, "+influence/mail on")
    relay.types(WIZARD, "+influence/staff rate Mack/Legions 3")
    relay.types(WIZARD, "+cycle/resolve/publish now")
    relay.beat()
    assert {reader for reader, _ in relay.mails} == {MACK}
    texts = [text for _, text in relay.mails]
    assert len(having("Jace", texts)) == len(having("Legions", texts)) == 1


def test_an_npc_has_no_mailbox(relay, caplog):
    relay.types(WIZARD, "+influence/npc/add Sheriff")
    assert "no mailbox" in relay.types(WIZARD, "+influence/npc Sheriff=+influence/mail on")
    assert not caplog.text.count("Traceback")
