"""A line stores all its changes in one transaction, so that no kill can leave it half made."""

import pytest
from django.db import connection

from influence import catalog
from influence.choice import LEDGER
from influence.cycles.ledger import questions, turns
from influence.cycles.ledger.models import JournalEntry
from tests.effort import sampled
from tests.ledger import question
from tests.ledger.test_every_ruleset import WORLD, steps, verbs
from tests.sample import undone


@pytest.fixture
def commits(game, monkeypatch):
    """Each line that is carried out, with how many transactions wrote for it."""
    counts, run_line = [], catalog.run_line

    def counting(actor, line):
        turns.catch_all_up(game.now)  # what is overdue has transactions of its own
        depth, writers = len(connection.savepoint_ids), set()

        def note(execute, sql, *rest):
            # A test runs in a transaction, so a line's outermost savepoint stands for its own.
            if sql.startswith(("INSERT", "UPDATE", "DELETE")):
                outermost = connection.savepoint_ids[depth : depth + 1]
                writers.add(next(filter(None, outermost), object()))
            return execute(sql, *rest)

        with connection.execute_wrapper(note):
            screen = run_line(actor, line)
        if not screen.refused:
            counts.append((line, len(writers)))
        return screen

    monkeypatch.setattr(catalog, "run_line", counting)
    return counts


def desk_lines(person):
    yield "+cycle/next"
    for row in questions.on_the_desk(person.actor)[:1]:
        yield f"+cycle/paste ?{row.tag}"
        yield f"+cycle/answer ?{row.tag}={next(iter(row.options), 'approve')}"


@pytest.mark.parametrize("key", sampled(LEDGER))
def test_each_line_of_a_tour_each_verb_and_the_desk_commit_once(game, commits, key):
    for cast in steps(game, key):
        game.tick()
        tried = [(game.staff, line) for line in desk_lines(game.staff)]
        for verb in verbs():
            people = [game.staff] if verb.role else [each for each in cast if not each.role]
            tried += [(person, verb.help.examples[0]) for person in people]
        for person, line in tried:
            with undone():
                person.screen(line)
    assert [line for line, count in commits if count > 1] == []
    writing = {line.split()[0] for line, count in commits if count}
    assert writing >= {"+influence/add", "+influence/staff", "+cycle/answer", "+cycle/paste"}


def test_an_answer_commits_with_the_reading_of_the_next_question(game, commits):
    game.load(WORLD / "backing.yaml")
    for what in ("Manse", "Followers"):
        game["Vesh"].does(f"+influence/add requisition Guild/{what} 1")
    assert "Next: ?" in game.staff.does(f"+cycle/answer {question(game.staff)}=rare")
    assert commits[-1][1] == 1


def test_a_player_s_choice_commits_once(game, commits):
    game.house_rules("rulesets: [tests.ledger.test_ledger.DIARY]")
    game["Bob"].does("+influence/add dare Bob")
    game["Bob"].does("+influence/choose stand")
    assert commits[-1] == ("+influence/choose stand", 1)


def test_a_refused_answer_does_not_undo_what_was_overdue(game):
    game.load(WORLD / "backing.yaml")
    game.script([10] * 12)
    game["Tamsin"].does("+influence/add requisition Artifact 1")
    game["Vesh"].does("+influence/add requisition Guild/Manse 1")
    tag = question(game.staff, "How rare")
    game.wait(days=15)
    game.staff.cannot(f"+cycle/answer {tag}=mythic")
    assert JournalEntry.objects.filter(heading__startswith="Due back").exists()
