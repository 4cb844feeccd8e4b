"""A game that already has players, notes, jobs and boards takes on the bot, on a real TinyMUX.

The tests are one story, in order, on one server.
"""

import re
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest
import yaml

from tests.bot import live, mush
from tests.bot.texts import flat
from tests.e2e.harness import command_line, eventually

pytest_plugins = ["tests.bot.live"]

MANUAL = (Path(__file__).parents[2] / "docs/softcode.md").read_text()
SPIES = {"Mack": "Owl", "Gina": "Shade", "Cole": "Wren", "Dee": "Moth", "Eve": "Vesper"}
JACE = "Level: 3%rRole: Informant%rArea of Influence: Underworld%rArea of Expertise: Gangs"
SECRET = "zanzibar"  # in every order, comment and title that only the desk may read


def form(player, target):
    return (
        f"Player Name: {player}%rAction 1:%rResource Name: {SPIES[player]}%r"
        f"Action: Surveil {target} and listen for the word {SECRET}."
    )


@dataclass
class Town:
    game: mush.TinyMUX
    systems: live.Systems
    bot: mush.LiveBot
    players: dict
    setup: str
    jobs: dict

    def __getitem__(self, name):
        return self.players[name]

    def settle(self):
        self.game.wizard.reads()
        eventually(self.game.queue_is_empty, "the queue to empty")


def before_the_bot(game):
    systems, wizard = live.Systems(game), game.wizard
    systems.offers_influence_requests()
    players = {name: game.join(name) for name in (*SPIES, "Roy")}
    wizard.does(game.royalty.format("Roy"), "@create Turns", "@set Turns=!NO_COMMAND")
    wizard.does("&C Turns=$+domain*:@pemit %#=The game's own.", "@tel Turns=#2")
    for name, spy in SPIES.items():
        sheet = {"bio.template": "Vampire", "merit.spies": "3", "merit.resources": "4.-1"}
        wizard.does(*(f"@set *{name}=_{stat}:{dots}" for stat, dots in sheet.items()))
        systems.writes_note(players[name], "Spies", spy, "Level: 3")
        wizard.reads(f"+note/approve {name}/{spy}")
    wizard.does(*(f"@set *Mack={each}" for each in (*systems.CONTACTS, "_merit.influence:2")))
    systems.writes_note(players["Mack"], "General", "Contact Jace", JACE)
    systems.writes_note(players["Mack"], "General", "History", "Born in Galveston.")
    wizard.reads("+note/approve Mack/Contact Jace", "+note/approve Mack/History")
    return systems, players


def set_up(game, bot):
    """Answers the questions, and pastes what it is given."""
    process = subprocess.Popen(
        command_line("bot", "setup", "--dir", bot.folder, "--rename", "assets=holdings"),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    try:
        process.stdin.write(f"{game.kind}\n\n{game.port}\n\n")
        process.stdin.flush()
        printed = []
        while "As #1" not in (line := process.stdout.readline()):
            assert line, printed
            printed.append(line.rstrip("\n"))
        start = next(n for n, line in enumerate(printed) if line.startswith("@pcreate"))
        said = game.pastes(filter(None, printed[start:]))
        rest, _ = process.communicate("\n\n\nAnnouncements\n", mush.PATIENCE_SECONDS)
    finally:
        process.kill()
    assert process.wait() == 0, rest
    return flat(said + rest)


@pytest.fixture(scope="module")
def town(tmp_path_factory, blank_database):
    folder = tmp_path_factory.mktemp("town")
    game = live.started_game(folder)
    bot = mush.LiveBot(folder / "bot", game.port, live.QUICK)
    del bot.environment["INFLUENCE_BOT_PASSWORD"]
    shutil.copy(blank_database, bot.folder)
    try:
        systems, players = before_the_bot(game)
        setup = set_up(game, bot)  # staff's first step, and the paste is their second
        bot.start()  # their third
        game.wizard.asks("+cycle/open", "ycle 1")  # their fourth
        yield Town(game, systems, bot, players, setup, {})
        assert "Traceback" not in bot.output
    finally:
        bot.stop()
        game.kill()


def test_setup_finds_the_games_systems_and_shows_a_player(town):
    written = yaml.safe_load((town.bot.folder / "bot.yaml").read_text())
    found = [written[key] for key in ("notes", "sheets", "board")]
    assert found == ["thenomain", "thenomain", "Announcements"]
    assert re.search("This is Mack.*Jace.*ExecStart=", town.setup)
    assert " FAULT " not in town.setup
    assert not (town.bot.folder / "paste.txt").exists()


def test_a_command_is_renamed_and_one_that_clashes_stands_aside(town):
    assert "keeps its own +domain" in town.setup
    queued = town.game.stored("SEQ")
    assert "The game's own." in town["Dee"].reads("+domain")
    assert town.game.stored("SEQ") == queued
    assert "+holdings" in town["Dee"].asks("+influence/commands", "+influence/domain")
    town["Dee"].asks("+holdings", "Moth")
    town["Dee"].asks("+help influence", "+influence/report")


def test_instances_add_up_and_an_offset_is_not_the_rating(town):
    town["Mack"].asks("+influence/sheet", "Resources 4")
    assert "ready" in town["Mack"].asks("+holdings Jace", "Level 3 contact")


def test_assets_follow_the_games_notes(town):
    mack, wizard = town["Mack"], town.game.wizard

    def jace():
        mack.reads()
        return flat(mack.asks("+influence/note Jace", "Jace") + mack.reads())

    assert "Galveston" not in mack.asks("+influence/note", "Jace")
    assert "Gangs" in mack.asks("+holdings Jace", "Underworld") + mack.reads()
    mack.asks("+influence/note/edit Jace=Level: 1", "copy from the game's own notes")

    wizard.reads("+note/!approve Mack/Contact Jace")
    town.systems.writes_note(mack, "General", "Contact Jace", JACE.replace("Gangs", "Theft"))
    assert "Theft" in jace()
    assert "Jace" not in wizard.asks("+influence/note/pending", "await") + wizard.reads()
    wizard.reads("+note/approve Mack/Contact Jace")
    assert "Theft" in mack.asks("+holdings Jace", "In force, from your notes")

    wizard.reads("+note/delete Mack/Contact Jace=YES")
    assert "Jace" not in mack.asks("+holdings", "Owl")


def test_a_note_that_staff_hid_is_not_read(town):
    town.systems.writes_note(town["Dee"], "Spies", "Mole", "Level: 1")
    town["Dee"].asks("+holdings", "Mole")
    town.game.wizard.reads("+note/dark Dee/Mole")
    town["Dee"].reads()
    assert "Mole" not in town["Dee"].asks("+holdings", "Moth")


def test_plain_attributes_count_only_if_their_player_could_not_have_set_them(town):
    wizard, relay = town.game.wizard, town.game.relay
    town["Cole"].does("&NOTE.SPIES.FINCH me=Level: 1", "&NOTE-LARK me=Spy", "&STAT.WITS me=5")
    wizard.does("@set *Cole/NOTE.SPIES.FINCH=wizard", "&_STAT.ANIMAL_KEN *Cole=2")

    def reads(reader, argument=""):
        return wizard.thinks(f"ulocal({relay}/{reader}.ATTRIBUTES,num(*Cole),{argument})")

    assert sorted(reads("NOTES").split()) == ["note-lark", "note.spies.finch"]
    assert reads("NOTE", "note.spies.finch") == "1|SPIES|FINCH|Level: 1"
    assert reads("NOTE", "note-lark") == "0||LARK|Spy"
    assert (reads("STAT", "Animal Ken"), reads("STAT", "Wits")) == ("2", "")


def test_the_manuals_own_reader_comes_before_a_ready_one(town):
    wizard, relay, cole = town.game.wizard, town.game.relay, town["Cole"]
    example = re.findall(r"(?m)^&GAME.NOTES? #123=.*", MANUAL)
    wizard.does("&_ASSET.SPIES.KITE *Cole=Level: 2")
    wizard.does(*(line.replace("#123", relay) for line in example))
    cole.reads()
    assert "Wren" not in cole.asks("+holdings", 'from your notes: "Kite"')
    wizard.does(f"&GAME.NOTES {relay}=", f"&GAME.NOTE {relay}=")
    assert "Kite" not in cole.asks("+holdings", 'from your notes: "Wren"')


def test_a_players_object_catches_no_ones_orders(town):
    wizard = town.game.wizard
    trap = wizard.thinks("create(Trap,10)")
    wizard.does(f"&C {trap}=$+inf*:&CAUGHT me=%0", f"@tel {trap}=loc(*Eve)")
    wizard.does(f"@chown {trap}=*Cole", f"@set {trap}=!HALT", f"@set {trap}=!NO_COMMAND")
    town["Eve"].reads("+infamy")
    town["Eve"].asks(f"+influence/submit {form('Eve', 'Mack')}", "Submitted 1 order")
    assert wizard.thinks(f"get({trap}/CAUGHT)") == "amy"


def test_orders_sent_by_command_get_one_of_the_games_jobs(town):
    (job,) = eventually(lambda: town.systems.numbers() - town.systems.own)
    town.jobs["Eve"] = job
    town.settle()
    assert f"Request {job}:" in town["Eve"].asks(f"+myjob {job}", SECRET)


@pytest.mark.parametrize(
    ("name", "command", "title"),
    [("Mack", "+request", "Downtime for January"), ("Gina", "req/influence", f"Ruin {SECRET}")],
)
def test_a_form_counts_whatever_its_title_or_bucket(town, name, command, title):
    town.systems.files(town["Cole"], "A new room", "May I have one?")  # so that numbers differ
    job = town.jobs[name] = town.systems.files(town[name], title, form(name, "Cole"), command)
    said = flat(town[name].until(f"It is job {job}."))
    assert "Submitted 1 order" in said
    assert not re.search(r"request \d", said)
    assert town.systems.bucket(job) == "INFL2"
    town[name].asks("+influence", f"submitted as request {job}")


def test_a_question_is_given_back_as_it_was(town):
    text = "How does influence work? A | B ~ C%rThanks."
    job = town.systems.files(town["Cole"], "Lost", text)
    eventually(lambda: town.systems.get(job, "TITLE") == "Lost" and town.game.queue_is_empty())
    assert town.systems.bucket(job) == "REQ"
    assert town.systems.comments(job)[0].endswith("work? A @@PIPE@@ B ~ C Thanks.")
    town["Roy"].until("Lost")


def test_a_players_line_tells_the_owner_nothing_and_advises_the_games_own_request(town):
    town.settle()
    assert "+request <title>" in flat(town["Mack"].asks("+cycle/hold", "<text>"))
    assert town.game.wizard.reads() == ""


def test_comments_reach_the_desk_and_replies_reach_the_job(town):
    job, wizard = town.jobs["Mack"], town.game.wizard
    town.systems.adds(town["Mack"], job, f"Please drop the {SECRET} part")
    wizard.until(f"Mack replied to request {job}")
    wizard.asks("+cycle/view Mack/Owl", f"Please drop the {SECRET} part")
    town["Mack"].until("Your orders are unchanged")
    wizard.asks(f"+job {job}", f"Please drop the {SECRET} part")

    wizard.reads(f"+job/add {job}=Between ourselves.")
    wizard.reads(f"+job/mail {job}=Noted.")
    wizard.asks(f"+influence/job/reply {job}=The {SECRET} part stays.", "Mack")
    eventually(lambda: "new reply" in town.systems.comments(job)[-1])
    town["Mack"].reads()
    shown = town["Mack"].asks(f"+myjob {job}", f"The {SECRET} part stays.")
    assert "Noted." in shown
    assert "Between ourselves" not in shown


@pytest.mark.parametrize(
    ("who", "line"),
    [
        ("wizard", "+job/deny {}=No."),
        ("wizard", "+influence/job/deny {}=No."),
        ("Cole", "+influence/myjob/cancel {}"),
        ("Cole", "+influence/withdraw"),
    ],
)
def test_denying_or_cancelling_on_either_side_withdraws_the_orders(town, who, line):
    cole = town["Cole"]
    job = town.systems.files(cole, "Influence", form("Cole", "Dee"))
    cole.until(f"It is job {job}.")
    (cole if who == "Cole" else town.game.wizard).reads(line.format(job))
    eventually(lambda: town.systems.is_closed(job), "the job to close")
    cole.asks("+influence", "NOT submitted")


def test_the_manuals_example_of_roles_lets_storytellers_in(town):
    example = re.search(r"(?m)^&GAME.ROLE #123=(.*)", MANUAL)[1]
    wizard, relay = town.game.wizard, town.game.relay
    wizard.does(f"&GAME.ROLE {relay}={example}", "&_APPROVED *Mack=1")
    roles = [wizard.thinks(f"u({relay}/F.ROLE,num(*{name}))") for name in ("Roy", "Mack", "Dee")]
    wizard.does(f"&GAME.ROLE {relay}=")
    assert roles == ["storyteller", "player", "none"]


def test_the_bot_hears_though_it_is_nospoof(town):
    town.game.wizard.does(town.game.nospoof)
    town["Dee"].reads()
    town["Dee"].asks("+holdings", "Moth")


def test_staff_hear_that_the_bot_is_down_and_a_form_filed_meanwhile_is_hidden(town):
    game = town.game
    town.settle()
    game.loses(town.bot)
    game.wizard.does(f"think set(get({game.relay}/VA),SEEN:1)", "@timewarp/queue 21")
    town["Roy"].until("the bot is down")
    assert "is down" not in town["Dee"].reads()
    job = town.jobs["Dee"] = town.systems.files(town["Dee"], f"Plan {SECRET}", form("Dee", "Eve"))
    town["Dee"].until("That is queued")
    town.systems.adds(town["Dee"], job, f"Also {SECRET}.")
    town["Dee"].until("That is queued")
    town["Eve"].asks(f"+influence/myjob/add {town.jobs['Eve']}={SECRET} too", "That is queued")
    assert town.systems.bucket(job) == "INFL2"


def sweep(town, reader):
    """All that this player has heard, or can get from any object, job, board or mailbox."""
    objects = [f"#{n}" for n in range(int(town.game.wizard.thinks("first(stats())")) + 1)]
    lines = [f"{verb} {each}" for each in objects for verb in ("examine", "@decompile")]
    lines += [f"think grepi({each},*,{SECRET})" for each in objects]
    lines += [f"{verb} {job}" for job in town.systems.numbers() for verb in ("+job", "+myjob")]
    lines += [f"think mail(*InfluenceBot,{number})" for number in range(1, 5)]
    lines += ["+jobs/all", "@ps/all/long", "@ps/all"]
    heard = reader.reads(*lines) + reader.reads()
    heard += "".join(town.systems.board(reader, each) for each in town.systems.BOARDS)
    return heard + reader.transcript.decode("latin-1")


def test_royalty_can_neither_read_the_queue_nor_work_the_relay(town):
    game, roy, relay = town.game, town["Roy"], town.game.relay
    room, mack = game.wizard.thinks(f"get({relay}/VA)"), game.wizard.thinks("num(*Mack)")

    def state():
        each = f"iter(lattr({room}),##=[get({room}/##)])"
        return game.wizard.thinks(f"[{each}] [lattr(#1)] [get({relay}/NAMES)]")

    before = state()
    waiting = int(game.stored("SEQ"))
    calls = [
        f"think [setq(2,DO.FETCH)][setq(4,DO.FETCH)][u({thing}/{attribute},{arguments})]"
        for thing in (relay, "#1")
        for attribute in game.wizard.thinks(f"lattr({thing})").split()
        for arguments in (f"{mack},line,{waiting},,+influence/withdraw", f"{waiting},fetch")
    ]
    heard = roy.reads(*calls, f"think influence_vault({waiting},fetch)")
    assert state() == before
    assert SECRET not in (heard + sweep(town, roy)).lower()


def test_a_line_that_royalty_forges_is_not_believed_and_none_is_lost(town):
    game, roy = town.game, town["Roy"]
    town.bot.start()
    town["Dee"].until("Submitted 1 order")
    town.settle()
    # Roy now plays, and is Eve, so he may not see what is done to her.
    game.wizard.asks("+cycle/alt Eve=Roy", "declared alt")
    room = game.wizard.thinks(f"get({game.relay}/VA)")
    examined = roy.reads(f"examine {room}", f"examine {game.relay}", "examine *InfluenceBot")
    assert not re.search("[0-9a-f]{32}", examined)
    owner, number = game.wizard.thinks(f"u({game.relay}/F.ID,#1)"), int(game.stored("SEQ")) + 1
    forged = f"x|REQUEST|{number}|1|{owner}|1|owner|line|0||#0:1|Room|||+cycle/hold|END"
    roy.reads(f"@remit {room}={forged}", f"@remit {room}={mush.softcode.wire.BELL}")
    assert "held" not in town["Dee"].asks("+cycle", "Cycle 1").lower()
    assert SECRET not in roy.reads(f"+job {town.jobs['Dee']}") + roy.asks("+cycle", "Cycle 1")


def test_the_doctor_finds_a_sheet_that_it_cannot_read(town):
    town.game.wizard.does("@set *Dee=_merit.fame:lots", "@set *Dee=_merit.armory:lots")
    doctor = town.bot.run("doctor")
    assert (doctor.returncode, doctor.stdout.count("FAULT")) == (1, 1)
    assert "Dee's Armory" in flat(doctor.stdout)


def test_publishing_reaches_the_board_and_the_mail_and_no_secret_goes_anywhere(town):
    wizard, systems, gina = town.game.wizard, town.systems, town["Gina"]
    gina.asks("+influence/mail on", "will be mailed")
    systems.adds(gina, town.jobs["Gina"], f"Is {SECRET} safe?")
    wizard.until("Gina replied to request")
    wizard.asks("+cycle/resolve now", "ycle 1")  # staff's fifth step
    wizard.asks("+cycle/news The docks burned, 100%% [add(1,2)].", "news")
    wizard.asks("+cycle/publish", "published")  # and their sixth
    eventually(lambda: all(map(systems.is_closed, town.jobs.values())), "the jobs to close")
    eventually(lambda: "burned" in systems.board(gina, "Announcements"), "the last post")
    posts = systems.board(gina, "Announcements")
    assert re.search(r"cycle 1 is open.*cycle 1 is out.*burned, 100% \[add\(1,2\)\]", posts)
    eventually(lambda: "Shade" in gina.reads(*map(town.game.read_mail.format, (1, 2, 3))))

    # Her question outlives the job, and is answered at the desk.
    town.settle()
    listing = wizard.asks("+influence/jobs", "Asked with")
    (query,) = re.findall(r"(?m)^\W*(\d+)\b.*Asked with", listing)
    wizard.asks(f"+influence/job/reply {query}=Yes, {SECRET} is safe.", "Gina")
    gina.until(f"replied to request {query}")
    gina.asks(f"+influence/myjob {query}", f"Yes, {SECRET} is safe.")

    visitor = town.game.join("Visitor")
    assert SECRET not in sweep(town, visitor).lower()
    town.game.wizard.does(town.game.royalty.format("Visitor"))
    town.game.wizard.does(f"&GAME.ROLE {town.game.relay}=player")
    swept = sweep(town, visitor)
    assert "Influence Submission" in swept
    assert SECRET not in swept.lower()
