"""The doctor's checks for a bot's folder."""

from collections.abc import Iterator
from pathlib import Path

from influence.bot import link, options, survey
from influence.bot.options import Options
from influence.bot.survey import Game
from influence.errors import Refusal
from influence.host import checkup
from influence.host.checkup import Finding
from influence.host.vitals import Remark
from influence.text.marks import mention
from influence.text.words import counted, listed

_EVENNIA_ONLY = ("Commands", "Sheets", "Notes", "Web")
_PASTE_AGAIN = "As #1, paste `influence bot softcode` again."


def examine(options_file: Path) -> Iterator[Finding]:
    yield from checkup.examine(but=_EVENNIA_ONLY)
    try:
        chosen = options.read(options_file)
        game = link.interview(chosen, survey.as_it_runs)
    except Refusal as refusal:
        yield Finding("fault", "Link", str(refusal))
        return
    yield from findings(chosen, game)


def findings(chosen: Options, game: Game) -> Iterator[Finding]:
    topics = {
        "Link": _link(chosen, game),
        "Commands": _commands(game),
        "Jobs": _jobs(game),
        "Sheets": _sheets(game),
        "Notes": _notes(game),
        "Board": _board(chosen, game),
    }
    for topic, remarks in topics.items():
        yield from (Finding(level, topic, text) for level, text in remarks)


def _link(chosen: Options, game: Game) -> Iterator[Remark]:
    waiting = counted(game.hello.newest - game.hello.acknowledged, "command")
    yield "ok", f"The {game.hello.server} relay answers, and holds {waiting}."
    if not game.survey.has_queue:
        yield "fault", f"The queue is shut, as #1's @startup has lost our part. {_PASTE_AGAIN}"
    if chosen.is_in_the_clear:
        yield "note", options.IN_THE_CLEAR


def _commands(game: Game) -> Iterator[Remark]:
    yield "ok", ", ".join(f"+{name}" for name in game.hello.names.values())
    if clashes := [f"+{name}" for name in game.survey.clashes]:
        yield "fault", f"The game now has its own {listed(clashes)}. {_PASTE_AGAIN}"
    if not game.survey.comes_first:
        fix = "On RhostMUSH, the game's hook_obj must be an immortal's, and INHERIT."
        yield "fault", f"A player's object could catch others' commands. {fix} {_PASTE_AGAIN}"


def _jobs(game: Game) -> Iterator[Remark]:
    found = game.survey
    if not found.sees_jobs:
        yield "note", "The relay found no Anomaly Jobs."
    elif not found.bucket:
        yield "fault", f"Anomaly Jobs is not hooked, so forms lie open in it. {_PASTE_AGAIN}"
    elif found.unhooked:
        yield "fault", f"A form filed in {listed(found.unhooked)} would lie open. Restart the bot."
    else:
        yield "ok", f"Anomaly Jobs is hooked, and forms go to {found.bucket}."


def _sheets(game: Game) -> Iterator[Remark]:
    reader, traits = game.survey.sheet_reader, game.survey.traits
    if not reader:
        ours = f"Ours, set with {mention('+influence/set')}."
        yield "ok", f"{ours} To read the game's, set sheets in bot.yaml, or GAME.STAT."
        return
    unreadable = [
        f"{player.profile.name}'s {traits[position]}"
        for player in game.players
        for position in player.sheet.unreadable
        if position < len(traits)
    ]
    rated = sum(bool(player.ratings) for player in game.players)
    if unreadable:
        some = listed(unreadable[:3]) + " among others" * (len(unreadable) > 3)
        yield "fault", f"{reader} gives something other than a rating for {some}."
    elif traits and not rated:
        yield "fault", f"{reader} gives no rating for any of {_sample(game)}."
    else:
        yield "ok", f"The game's. {reader} gives ratings for {rated} of {_sample(game)}."


def _notes(game: Game) -> Iterator[Remark]:
    reader = game.survey.notes_reader
    count = sum(player.note_count for player in game.players)
    if not reader:
        yield "ok", "Ours. To read the game's, set notes in bot.yaml, or GAME.NOTES."
    elif not game.survey.note_reader:
        yield "fault", "GAME.NOTES lists a player's notes, but there is no GAME.NOTE to read one."
    elif game.players and not any(player.notebook for player in game.players):
        yield "fault", f"{reader} gives an error for each of {_sample(game)}."
    else:
        found = f"{reader} finds {counted(count, 'note')} on {_sample(game)}."
        yield "ok" if count else "note", f"The game's. {found}"


def _board(chosen: Options, game: Game) -> Iterator[Remark]:
    boards = game.survey.boards
    unchecked = game.survey.has_own_poster or chosen.board.isdecimal()
    if not chosen.board:
        yield "note", "Deadlines and news go to no board. Name one as board in bot.yaml."
    elif unchecked or chosen.board.lower() in map(str.lower, boards):
        yield "ok", f"Deadlines and news go to {chosen.board}."
    else:
        open_to_us = f"It can post to {listed(boards)}." if boards else "It found no boards."
        yield "fault", f"The relay cannot post to {chosen.board}. {open_to_us}"


def _sample(game: Game) -> str:
    return f"{counted(len(game.players), 'player')} tried"
