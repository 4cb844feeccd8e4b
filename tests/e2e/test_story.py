"""One whole cycle over real telnet: by staff, by the scheduler, and on the tour."""

import re
from pathlib import Path

from tests.e2e.harness import eventually, run_influence

FORMS = Path(__file__).parents[1] / "forms"


def words(text):
    return " ".join(text.split())


def submit_mack_s_form(mack):
    window = re.search(r"[0-9/]{10} - [0-9/]{10}", mack.send("+cycle"))[0]
    form = (FORMS / "ok-plain-us-dates.txt").read_text().replace("WINDOW", window)
    return words(mack.send("+request Mack Influence Submission=" + form.replace("\n", "%r")))


def test_from_a_note_to_the_players_reports(games):
    game = games.start("demo", world=FORMS / "world.yaml")
    mack, gina, storyteller, staff = map(game.login, ("Mack", "Gina", "Storyteller", "Staff"))

    mack.send("+note/add Contacts/Lou=Level: 1%rRole: Cab driver%rArea of Influence: Media")
    assert "In force: Lou, a level 1 contact" in storyteller.send("+note/approve Mack/Lou")
    assert re.search(r"Lou +Contact 1 +6 +Media +ready", storyteller.send("+assets Mack"))

    read_as = submit_mack_s_form(mack)
    assert (
        "Jace gathers information on Gina 9 dice (6 base + 2 Information Gathering + 1" in read_as
    )
    assert "Owl scouts Port Houston: 8 dice" in read_as
    assert "10 dice (9 base + 1 Influence)" in words(
        gina.send("+influence/add Shade=counterintel +1")
    )
    assert "Submitted 1 order" in gina.send("+influence/submit")
    for line in (
        "+cycle/resolve now",
        "+assets Gina",
        "+note Gina/Shade",
        "+job 2",
        "+cycle/view Gina",
    ):
        assert "counterintel" not in (seen := mack.send(line))
        assert "Spy 4" not in seen

    # A live game's dice cannot be fixed, so rulings make the story all but certain.
    assert "Players have seen nothing yet" in words(staff.send("+cycle/resolve now"))
    storyteller.send("+cycle/rule Mack/1=modifier -20")
    storyteller.send("+cycle/rule Gina/1=modifier +20")
    storyteller.send("+cycle/rule Mack/2=difficulty 2, modifier +20")
    assert "stopped by counterintel" in storyteller.send("+cycle/view Mack/1")
    storyteller.send("+cycle/answer Mack/2=Two new faces, both from Veracruz.")
    assert "published yet" in mack.send("+influence/report")
    gina.close()
    assert "Cycle 1 is published" in staff.send("+cycle/publish")

    assert "Your report for cycle 1 is ready" in mack.read()
    report = words(mack.send("+influence/report"))
    assert "Failure. Nothing came of it." in report
    assert "at difficulty 2" in report
    assert "Two new faces, both from Veracruz." in report
    assert "Shade" not in report
    gina = game.login("Gina")
    assert "Your report for cycle 1 is ready" in words(gina.arrival)
    report = words(gina.send("+influence/report"))
    assert "Shade noticed someone moving against Gina" in report
    assert "Mack" not in report

    mack.send("+influence/query Jace=Only one die?")
    number = re.search(r"Mack \(\+job (\d+)\)", words(storyteller.send("+cycle/queue")))[1]
    assert "stopped by counterintel" in storyteller.send(f"+job {number}")
    assert "Gina's report (already read)" in staff.send("+cycle/amend Gina/Shade=void")
    assert "Cycle 1 is amended" in staff.send("+cycle/amend confirm")
    assert "corrected your report" in gina.read()
    assert "Corrected on" in gina.send("+influence/report")
    assert "It has been read" in storyteller.send("+cycle/retract Mack/Owl@1=One new face.")
    storyteller.send(f"+job/reply {number}=Gina was guarding.")
    assert "No one had read it" in storyteller.send(f"+job/retract {number}")
    assert "guarding" not in mack.send(f"+myjob {number}")
    assert "Traceback" not in game.logs


def test_a_game_that_is_down_across_the_deadline_resolves_once_when_it_returns(games):
    game = games.start("demo", world=FORMS / "world.yaml")
    staff = game.login("Staff")
    assert "Submitted 2 orders" in submit_mack_s_form(game.login("Mack"))
    game.reload(staff)
    game.reload(staff)
    game.stop()
    game.wait(days=30)
    game.start()

    staff = game.login("Staff")
    eventually(lambda: "Cycle 1: draft, 2 orders" in staff.send("+cycle/view"), "the draft")
    dice = staff.send("+cycle/view Mack")
    assert "already rolled" in staff.send("+cycle/resolve")
    game.restart()
    staff = game.login("Staff")
    assert staff.send("+cycle/view Mack") == dice

    game.wait(days=3)
    eventually(lambda: "Published on" in staff.send("+cycle"), "the reports")
    mack = game.login("Mack")
    assert words(mack.arrival).count("cycle 1 has closed") == 1
    assert words(mack.arrival).count("report for cycle 1 is ready") == 1
    assert "Owl scouts Port Houston" in mack.send("+influence/report")
    log = staff.send("+cycle/log calendar")
    assert re.findall(r"Scheduler (\w+) cycle (\d)", log) == [
        ("published", "1"),
        ("resolved", "1"),
        ("closed", "1"),
    ]


def test_the_tour_tells_its_story_and_the_readme_quotes_it():
    tour = run_influence("demo", "--tour")
    assert tour.returncode == 0, tour.stderr
    assert max(map(len, tour.stdout.splitlines())) <= 78
    marisol, beaumont = (
        tour.stdout.split(f"== {name}'s report")[1] for name in ("Marisol", "Beaumont")
    )
    assert "Gulf Heritage Partners" in words(marisol)
    assert "Failure. Nothing came of it." in marisol.split("Beaumont>")[0]
    assert "Pruitt noticed someone moving against Beaumont" in beaumont
    readme = (FORMS.parents[1] / "README.md").read_text()
    quoted = re.search(r"```text\n(.*?)```", readme, re.DOTALL)[1]
    printed = {line.rstrip() for line in tour.stdout.splitlines()}
    assert [line for line in quoted.splitlines() if line not in printed] == []
