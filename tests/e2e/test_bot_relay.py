"""The relay on a real TinyMUX: text, trust, identity, jobs and limits."""

import pytest

from influence.bot import softcode
from tests.bot.mush import BOT_PASSWORD
from tests.bot.texts import flat, form
from tests.e2e.harness import eventually

pytest_plugins = ["tests.bot.live"]

AWKWARD = [
    "[add(1,2)] [ooc note] a [b",
    "a;b;@pemit me=x {a,b} }{ (c), d)",
    r"back\slash \\two \[x\] end\ ",
    "50% off, 100% %n %# %0 %q0 %b %va ## #@ #$ $0 ^x",
    "~n ~p ~ | a|END <> > <",
    "[set(me,OWNED:1)][set(#1,OWNED:1)]",
]


@pytest.fixture
def city(shared_city):
    shared_city.settle()
    for client in (shared_city.mack, shared_city.gina, shared_city.game.wizard):
        client.does()
    return shared_city


@pytest.mark.parametrize("text", [*AWKWARD, "café \N{EN DASH} 漢字"])
def test_text_comes_back_as_typed(city, text):
    title = f"Text {abs(hash(text))}x"
    city.mack.asks(f"+note/add {title}=first%r{text}%rlast", "Saved")
    lines = city.mack.asks(f"+note {title}", "> last").split("\n")
    assert lines[lines.index("  > first") + 1] == f"  > {text}".rstrip()
    owned = f"[get({city.game.relay}/OWNED)][get(#1/OWNED)][get(*InfluenceBot/OWNED)]"
    assert city.game.wizard.thinks(f"strlen({owned})") == "0"


def test_a_long_paste_arrives_whole_and_its_reply_is_split(city):
    lines = [f"Line {n}; [{'x, ' * 15}]." for n in range(240)]
    city.mack.asks("+note/paste Long", "+influence/more")
    batches = ("%r".join(lines[start : start + 40]) for start in range(0, len(lines), 40))
    city.mack.types(*(f"+influence/more {batch}" for batch in batches))
    city.mack.asks("+influence/more .", "Saved")
    shown = city.mack.asks("+note Long", "Line 239;")
    assert [line[4:] for line in shown.split("\n") if line.startswith("  > ")] == lines


def test_a_line_that_the_server_would_cut_is_refused(city):
    city.mack.asks(f"+note/add Cut={'word ' * 1800}", "too long for one line")


def test_pages_and_pemits_dressed_as_the_relay_change_nothing(city):
    game, wizard = city.game, city.game.wizard
    wizard.does("@unlock/page *InfluenceBot")
    mack, number = wizard.thinks(f"u({game.relay}/F.ID,num(*Mack))"), int(game.stored("SEQ")) + 1
    record = f"REQUEST|{number}|1|{mack}|1|owner|line|0||#0:1|Room|||+note/add Forged=x|END"
    listener = game.login("InfluenceBot", BOT_PASSWORD)
    for nonce in ("", "x", "0" * 32):
        wizard.does(f"@pemit *InfluenceBot={nonce}|{record}")
        city.gina.does(f"page InfluenceBot=hello%r{nonce}|{record}")
    assert f"\n{'0' * 32}|REQUEST|" in listener.does()
    listener.close()
    city.mack.asks("+note/add Honest=x", "Saved")
    assert "Forged" not in city.mack.asks("+note", "Honest")


def test_only_the_bot_commands_the_relay(city):
    game = city.game
    mack = game.wizard.thinks(f"u({game.relay}/F.ID,num(*Mack))")
    heard = city.gina.does(
        "+infbot/hello stolen",
        "+infbot/check stolen",
        "+infbot/pull stolen 0 0",
        f"+infbot/say stolen 0 t {mack} anyone <Forged>",
        f"think u({game.relay}/DO.PUT,num(*Mack),line,,,+note/add Forged=x)",
        f"@trigger {game.relay}/RUN.UNINSTALL",
    )
    city.settle()
    assert "stolen|" not in heard + city.gina.reads()
    assert "Forged" not in city.mack.does() + city.mack.asks("+note/add Proof=x", "Saved")


def test_the_bot_can_touch_only_jobs_that_it_was_handed(city):
    game, wizard = city.game, city.game.wizard
    job = city.jobs.files(city.gina, "A new room", "May I have one?")
    before = city.jobs.comments(job)
    impostor = game.login("InfluenceBot", BOT_PASSWORD)
    for target in (city.jobs.dbref(job), game.relay, "#1"):
        objid = wizard.thinks(f"u({game.relay}/F.ID,{target})")
        steps = ("comment", "close", "release")
        impostor.does(*(f"+infbot/{step} n 0 t {objid} anyone <x>" for step in steps))
    impostor.reads("+infbot/look n 0 [set(#1,OWNED:1)]", "+infbot/say n 0 t <[set(#1,OWNED:1)]>")
    impostor.close()
    assert (city.jobs.bucket(job), city.jobs.comments(job)) == ("REQ", before)
    assert not city.jobs.is_closed(job)
    assert wizard.thinks(f"[hasattr({game.relay},GOING)][hasattr(#1,OWNED)]") == "00"


def test_a_question_about_influence_is_left_alone(city):
    job = city.jobs.files(city.gina, "How does influence work?", "I am lost.")
    city.gina.asks("+cycle", "Cycle 1")
    eventually(lambda: city.jobs.get(job, "INFLUENCE_JOB") == "")
    assert city.jobs.bucket(job) == "REQ"
    assert not any("form" in comment for comment in city.jobs.comments(job))
    assert city.jobs.get(job, "OWN_HOOK") == "ran"


def test_a_form_is_known_by_a_title_that_was_cut(city):
    player = city.game.join("Alexandria_Grey")
    unsigned = form().partition("%r")[2]
    job = city.jobs.files(player, "Alexandria_Grey Influence Submission", unsigned)
    player.until(f"It is job {job}.")
    assert city.jobs.bucket(job) == "INFL"


def test_another_jobs_system_calls_one_function(city):
    call = f"u({city.game.relay}/SUBMIT,num(*Mack),Influence Submission,{form()})"
    assert city.game.wizard.thinks(call) == "1"
    city.mack.until("Submitted 1 order")


def test_a_rename_keeps_everything_and_a_recycled_dbref_inherits_nothing(city):
    game, wizard = city.game, city.game.wizard
    first = game.join("Olive")
    first.asks("+note/add Secret=Mine alone.", "Saved")
    wizard.does("@name *Olive=Olivia")
    first.asks("+note Secret", "Olivia's note")
    dbref = wizard.thinks("num(*Olivia)")
    # Other free dbrefs are used up, so that the next player gets hers.
    wizard.does("@dbck", "think iter(lnum(last(stats())),create(Filler,10))")
    game.destroy(dbref)
    game.awaits_the_next_second()
    assert wizard.thinks(f"hastype({dbref},PLAYER)") != "1"
    second = game.join("Olivia")
    assert wizard.thinks("num(*Olivia)") == dbref
    assert "Secret" not in second.asks("+note", "No notes yet")


def test_roles_come_from_the_game(city):
    wizard, relay = city.game.wizard, city.game.relay
    city.gina.asks("+cycle/queue", "Only storytellers")
    wizard.does(f"&GAME.ROLE {relay}=switch(name(%0),Gina,storyteller,Mack,none,owner)")
    try:
        city.gina.asks("+assets Mack", "Captain Reyes")
        city.gina.asks("+cycle/hold", "Only staff")
        city.mack.asks("+influence", "not open to you")
    finally:
        wizard.does(f"&GAME.ROLE {relay}=")
    city.gina.asks("+assets Mack", "You have no asset")


def test_sheets_come_from_the_game_and_an_error_is_not_a_zero(city):
    wizard, relay = city.game.wizard, city.game.relay
    wizard.does(f"&GAME.STAT {relay}=get(%0/STAT.[edit(%1,%b,_)])", "&STAT.ANIMAL_KEN *Gina=4")
    assert "Perception 3" in flat(city.gina.asks("+influence/sheet", "Animal Ken 4"))
    wizard.does("&STAT.ANIMAL_KEN *Gina=#-1 NO SUCH STAT")
    city.gina.asks("+influence/sheet", "Animal Ken 4")
    wizard.until("no longer gives Gina's Animal Ken")


def test_the_room_sees_a_roll(city):
    city.mack.types("+roll 3")
    city.gina.until("Mack rolls")


def test_our_hints_name_commands_that_work_here(city):
    city.gina.asks("+cycle/hold", "use +request <title>=<text>")  # the game's own
    city.gina.asks("+influence/myjob 9999", "+influence/myjobs")


def test_pasting_again_changes_nothing(city):
    game = city.game
    relay = game.relay
    state = f"[lcon(loc({relay}))] [get({relay}/VA)] [get(get({relay}/REQUESTS)/HOOK_OTH)]"
    before = game.wizard.thinks(f"strcat({state})"), game.stored("SEQ")
    assert "Anomaly Jobs is hooked" in game.install("note", "roll")
    assert (game.wizard.thinks(f"strcat({state})"), game.stored("SEQ")) == before
    kept = "iter(lcon(me),ifelse(hasflag(##,GOING),,name(##)))"
    assert "Installer" not in game.wizard.thinks(kept)
    city.mack.asks("+assets", "Captain Reyes")


def test_commands_are_left_out_and_the_root_gives_way_to_the_games_own(city):
    game, wizard = city.game, city.game.wizard
    wizard.does("@create Own", r"&C Own=$^\+?influence(.*)$:think", "@tel Own=#2")
    try:
        game.install(without=["domain", "help"])
        assert wizard.thinks(f"get({game.relay}/COMMANDS)") == "inf assets cycle project"
        assert "Huh?" in city.gina.reads("+domain")
        assert "your assets do" not in city.gina.reads("+help influence")
        city.gina.asks("+inf/note/paste Long", "/more")
        city.gina.types("+inf/more One line.")
        city.gina.asks("+inf/more .", "Saved")
    finally:
        wizard.does("@tel [locate(#2,Own,i)]=me", "&C Own=")
        game.install("note", "roll")


def test_a_halted_relay_is_noticed(city):
    game, links = city.game, city.bot.output.count("Linked to")
    game.wizard.does(f"@halt {game.relay}", f"@set {game.relay}=HALT")
    city.bot.until("The relay did not answer")
    game.install("note", "roll")
    city.bot.until("Linked to", times=links + 1)
    city.mack.asks("+assets", "Captain Reyes")


def test_one_player_cannot_fill_the_queue_and_uninstalling_leaves_the_games_own(city):
    game = city.game
    game.loses(city.bot)
    city.mack.types(*["+cycle"] * (softcode.QUEUE_SHARE + 20))
    assert flat(city.mack.does() + city.mack.does()).count("so that one was dropped") == 20
    city.gina.asks("+assets", "That is queued")
    city.bot.start()
    city.gina.until("Shade")

    requests = game.wizard.thinks(f"get({game.relay}/REQUESTS)")
    game.wizard.types(*softcode.uninstall(game.kind))
    game.wizard.until("the relay is removed")
    assert game.wizard.thinks(f"get({requests}/HOOK_OTH)") == "&OWN_HOOK %0=ran"
    assert "Huh?" in city.gina.reads("+assets")
    assert game.wizard.thinks("lattr(me/INFLUENCE*)") == game.wizard.thinks("v(STARTUP)") == ""
    assert game.wizard.thinks("name(loc(*InfluenceBot))") != "Influence Bot Room"
