from itertools import product

import pytest

from influence.core.actor import Role
from influence.cycles.results import Lapse
from influence.cycles.windows.models import Order, Result
from influence.cycles.windows.recusal import visibility
from influence.cycles.windows.services import items


def test_the_queue_is_most_urgent_first(feud):
    feud["Bob"].does("+influence/submit Resource Name: Ida%rAction: You know what to do.")
    feud["Ann"].does("+influence/add Mob=attack Cat: Then on to the Vault.")
    feud.staff.does("+cycle/resolve now")
    needs = [line.split()[:2] for line in feud.storyteller.sees("+cycle/queue").splitlines()[2:5]]
    assert needs == [["Read", "Bob/Ida"], ["Call", "Ann/Mob"], ["Answer", "Ann/Dee"]]
    assert "The text names Vault, but is not aimed there" in feud.staff.does("+cycle/view Ann/3")
    assert "Call" not in feud.storyteller.does("+cycle/queue")


def test_next_shows_everything_and_answering_moves_on(draft):
    draft.storyteller.does("+cycle/plot Bob=He is the prince's spy.")
    shown = draft.storyteller.does("+cycle/next")
    for part in (
        "Dee gathers information on Bob > Whom does he meet",
        "Bob/Gus, who loses by 2",
        "success, grade 2",
        "May tell: Bob/Gus: Gus runs counterintel for Bob",
        "Area of Expertise: Gangs",
        "Ann/Hal Hal cripples Bob/Gus",
        "He is the prince's spy.",
    ):
        assert part in shown
    assert "Nothing else is waiting" in draft.storyteller.does("+cycle/answer A banker.")
    draft.storyteller.does("+cycle/append Ann/Dee=And a priest.")
    preview = draft.storyteller.sees("+cycle/preview Ann")
    draft.staff.does("+cycle/publish")
    report = draft["Ann"].sees("+influence/report")
    assert "> A banker.\n  > And a priest." in report
    assert report.splitlines()[1:] == preview.splitlines()[1:]

    draft["Ann"].does("+influence/add Dee=gather Bob")
    draft["Ann"].does("+influence/submit")
    assert "Told to Ann in cycle 1" in draft.storyteller.does("+cycle/view Ann/Dee")
    assert "Say which: Ann/Dee@1" in draft.storyteller.cannot("+cycle/answer Ann/Dee=A correction.")


def test_storytellers_work_side_by_side(feud):
    feud["Cat"].does("+influence/submit Resource Name: Eli%rAction: Listen for rumors.")
    feud.pin(Ann_Dee=[9], Cat_Eli=[9], Bob_Gus=[2])
    feud.staff.does("+cycle/resolve now")
    assert "Ann/Dee" in feud.storyteller.sees("+cycle/next").splitlines()[0]
    assert "Cat/Eli" in feud.staff.sees("+cycle/next").splitlines()[0]
    assert "[Storyteller]" in feud.staff.does("+cycle/queue")
    feud.staff.does("+cycle/answer Ann/Dee, Cat/1=One answer for both.")
    assert "has answered the order that you held" in feud.storyteller.notices()[-1]
    assert "replaces an answer by Staff" in feud.storyteller.pastes(
        "+cycle/paste Ann/Dee", "One\nTwo"
    )


def test_an_order_that_is_passed_over_goes_to_the_back(feud):
    feud["Ann"].does("+influence/edit 2=act: A bribe.")
    feud["Cat"].does("+influence/submit Resource Name: Eli%rAction: Listen for rumors.")
    feud.pin(Ann_Dee=[9], Ann_Hal=[9], Cat_Eli=[9], Bob_Gus=[2])
    feud.staff.does("+cycle/resolve now")
    feud.staff.does("+cycle/next")
    assert "Ann/Hal" in feud.staff.sees("+cycle/next").splitlines()[0]
    assert "Next: Cat/Eli" in feud.staff.does("+cycle/answer Done.")
    assert "Next: Ann/Dee" in feud.staff.does("+cycle/answer Done.")


def test_one_answer_goes_to_several_orders_of_one_player(draft):
    assert "answered Ann/Hal" in draft.staff.does("+cycle/answer Ann/Dee,2=Both.")


def test_a_ruling_recounts_the_same_faces_and_what_follows_follows(draft):
    assert "2 2 2 6 7 9 at difficulty 9: 1 success" in draft.staff.does(
        "+cycle/rule Ann/Dee=difficulty 9"
    )
    assert "from success to failure" in draft.staff.does("+cycle/rule Ann/Hal=diff 10")
    draft.staff.does("+cycle/publish")
    assert "disabled" not in draft["Bob"].does("+assets")
    assert "difficulty 9: 1 success" in draft["Ann"].does("+influence/report")
    assert "Staff ruled on Ann's order in cycle 1" in draft.staff.does("+cycle/log rulings")


def test_a_ruling_on_a_guard_reaches_every_order_that_it_met(draft):
    told = draft.staff.does("+cycle/rule Bob/1=modifier +13")
    assert "Ann/Dee" in told
    assert "Ann/Hal" in told
    assert draft.staff.does("+cycle/view").count("stopped by") == 2
    draft.staff.does("+cycle/rule Bob/1=void Filed twice.")
    assert "grade 3" in draft.staff.does("+cycle/view Ann/Dee")
    draft.staff.does("+cycle/rule Bob/1=clear")
    assert "grade 2" in draft.staff.does("+cycle/view Ann/Dee")


def test_an_answer_for_another_result_is_flagged_and_held_back(draft):
    draft.staff.does("+cycle/answer Ann/Dee=The whole secret.")
    assert "held back" in draft.staff.does("+cycle/rule Ann/Dee=difficulty 9")
    assert "Recheck Ann/Dee" in draft.staff.does("+cycle/queue")
    assert "whole secret" not in draft.staff.does("+cycle/preview Ann")
    assert "another result" in draft.staff.cannot("+cycle/append Ann/Dee=And more.")
    draft.staff.does("+cycle/keep Ann/Dee")
    assert "whole secret" in draft.staff.does("+cycle/preview Ann")


def test_so_is_one_for_other_harm(draft):
    draft.staff.does("+cycle/answer Ann/Hal=Gus will be back.")
    ruled = draft.staff.does("+cycle/rule Ann/Hal=modifier +20, target modifier -5")
    assert "Gus is destroyed" in ruled
    assert "held back" in ruled


@pytest.mark.parametrize(
    ("change", "sent"),
    [
        ("+cycle", True),
        ("+cycle/rule Ann/Dee=difficulty 10", False),
        ("+influence/edit 1=: New", False),
    ],
)
def test_an_answer_before_the_roll_needs_the_same_order_to_succeed(feud, change, sent):
    feud.staff.does("+cycle/answer Ann/Dee=Ready early.")
    feud["Ann" if "influence" in change else "Staff"].does(change)
    feud.staff.does("+cycle/resolve/publish now")
    assert ("Ready early" in feud["Ann"].does("+influence/report")) is sent


def test_a_ruling_before_the_roll_is_unseen_and_falls_with_an_edit(feud):
    before = feud["Ann"].sees("+influence")
    feud.staff.does("+cycle/rule Ann/Dee=difficulty 3, modifier +4")
    assert feud["Ann"].sees("+influence") == before
    feud["Ann"].does("+influence/edit 1=: Something far harder")
    assert "Ruled" not in feud.staff.does("+cycle/view Ann/Dee")
    assert "drops the rulings" in feud.staff.does("+cycle/log Ann")


@pytest.mark.parametrize(
    "lines", [["edit 1=: Again"], ["remove 1", "add Dee=gather Bob: Whom does he meet"]]
)
def test_shedding_a_ruling_brings_the_order_back_to_the_queue(feud, lines):
    feud.staff.does("+cycle/rule Ann/Dee=difficulty 9")
    for line in lines:
        feud["Ann"].does(f"+influence/{line}")
    assert "Call Ann/Dee" in feud.staff.does("+cycle/queue")
    assert "rewritten after a ruling" in feud.staff.does("+cycle/view Ann/Dee")


def test_placing_a_name_meets_the_guards_and_keeps_the_secret(feud):
    feud["Ann"].does("+influence/remove 1")
    assert "kept as typed" in feud["Ann"].does("+influence/add Dee=gather the woman in red")
    feud.staff.does("+cycle/resolve now")
    assert "Bob/Gus, who loses by 2" in feud.staff.does(
        "+cycle/rule Ann/Dee=target Bob/Ida, at Vault"
    )
    feud.staff.does("+cycle/publish")
    report = feud["Ann"].does("+influence/report")
    assert '"the woman in red"' in report
    assert "Ida" not in report
    assert "Vault" not in report


@pytest.mark.parametrize(
    ("order", "heading"),
    [
        ("gather: Was it Bob or Cat?", "Dee gathers information -"),
        ("gather the culprit", 'Dee gathers information on "the culprit"'),
        ("gather Cat", "Dee gathers information on someone"),
    ],
)
def test_a_ruled_target_does_not_answer_the_question(feud, order, heading):
    feud["Ann"].does(f"+influence/edit 1={order}")
    feud["Ann"].does("+influence/remove 2")
    feud.staff.does("+cycle/resolve now")
    assert "on Bob at Docks" in feud.staff.does("+cycle/rule Ann/Dee=target Bob, at Docks")
    feud.staff.does("+cycle/publish")
    report = feud["Ann"].does("+influence/report")
    assert heading in report
    assert "on Bob" not in report
    assert "Docks" not in report


def test_an_order_that_lapsed_for_want_of_approval_can_still_count(feud):
    feud.staff.does("+influence/set Cat/Spies=1")
    feud["Cat"].does("+note/add Spies/Pia=Level: 1")
    feud["Cat"].does("+influence/add Pia=scout Docks")
    feud["Cat"].does("+influence/submit")
    feud.staff.does("+cycle/resolve now")
    assert "Call Cat/Pia" in feud.staff.does("+cycle/queue")
    assert "Approve Cat/Pia first" in feud.staff.cannot("+cycle/rule Cat/Pia=clear")
    feud.staff.does("+note/approve Cat/Pia")
    assert "has lapsed" in feud.staff.cannot("+cycle/rule Cat/1=void")
    assert "counts after all" not in " ".join(feud["Cat"].notices())
    assert "from unrolled to" in feud.staff.does("+cycle/rule Cat/Pia=clear")
    assert "NO" not in feud.staff.does("+cycle/verify")
    feud.staff.does("+cycle/publish")
    assert "Roll:" in feud["Cat"].does("+influence/report")


def test_reading_an_unclear_order_rolls_it(feud):
    feud["Bob"].does("+influence/submit Resource Name: Ida%rAction: You know what to do.")
    feud.staff.does("+cycle/resolve now")
    assert "Ida surveils Cat" in (ruled := feud.staff.does("+cycle/rule Bob/Ida=action tail Cat"))
    assert "Ida scouts Docks" in feud.staff.does("+cycle/rule Bob/Ida=scout Docks, target none")
    assert "goes from unrolled to" in ruled


def test_the_other_rulings(feud):
    feud["Ann"].does("+influence/edit 1=+2 using Gangs")
    feud["Ann"].does("+influence/edit 2=uncover Bob")
    feud.staff.does("+cycle/resolve now")
    assert "Pool: 7 dice" in feud.staff.does("+cycle/rule Ann/Dee=expertise none; strike 1")
    assert "Uncovers: Vault, held by Bob Uncovers: Bob/Ida" in feud.staff.does(
        "+cycle/rule Ann/Hal=facts Vault, Ida"
    )


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("Ann/Dee=difficulty 11", "from 2 to 10"),
        ("Ann/Dee=dificulty 7", "Did you mean difficulty?"),
        ("Ann/Dee=expertise Theft", "It has Gangs"),
        ("Ann/Dee=action attack Bob", "Dee cannot attack"),
        ("Ann/Hal=target Bob/Ida", "+influence/grant"),
        ("Ann/Dee=target Bbo", "Nothing is called"),
        ("Ann/Dee=pool Wits + Stealth", "not a retainer"),
        ("Ann/9=difficulty 7", "Choose Ann/Dee or Ann/Hal"),
        ("Ann=difficulty 7", "Say which"),
        ("Bob/1=difficulty 7", "Use a modifier"),
    ],
)
def test_a_bad_ruling_changes_nothing(draft, line, words):
    before = draft.staff.sees("+cycle/view")
    assert words in draft.staff.cannot(f"+cycle/rule {line}")
    assert draft.staff.sees("+cycle/view") == before
    assert "Nothing is logged" in draft.staff.does("+cycle/log rulings")


def test_a_late_answer_is_a_dated_entry_on_the_order_that_is_owed_it(draft):
    draft["Ann"].does("+influence/submit Resource Name: Dee%rAction: Gather on Cat")
    assert "to follow: 1 answer" in draft.staff.does("+cycle/publish")
    assert "answer is to follow" in draft["Ann"].does("+influence/report")
    assert "Owed Ann/Dee@1" in draft.staff.does("+cycle/queue")
    draft.wait(days=2)
    assert "Cycle 1: answered" in draft.staff.does("+cycle/answer Ann/Dee@1=Late, but here.")
    report = draft["Ann"].does("+influence/report")
    assert "Written on 3 Mar 2027: > Late, but here." in report
    assert "to follow" not in report
    assert "Nothing needs you" in draft.staff.does("+cycle/queue")
    draft.staff.cannot("+cycle/rule Ann/Dee@1=difficulty 3", "published")


def test_bystanders_and_the_news_wait_for_publishing(draft):
    draft.storyteller.does("+cycle/tell Cat=A shot in the night.")
    draft.storyteller.does("+cycle/news A mistake.")
    draft.storyteller.does("+cycle/untell")
    draft.storyteller.does("+cycle/news The docks burn.")
    draft["Bob"].cannot("+influence/news 1")
    assert draft["Cat"].notices() == []
    draft.staff.does("+cycle/publish")
    assert "A shot in the night" in draft["Cat"].does("+influence/report")
    assert "shot" not in draft["Bob"].does("+influence/report")
    assert draft["Bob"].does("+influence/news").count(">") == 1


def test_conflicts_group_by_target(draft):
    shown = draft.storyteller.sees("+cycle/conflicts").splitlines()
    assert [line.split()[:2][n == 0] for n, line in enumerate(shown[1:5])] == [
        "Bob",
        "Ann/Dee",
        "Ann/Hal",
        "Bob/Gus",
    ]
    assert "No one is moving" in draft.storyteller.does("+cycle/conflicts Cat")


def test_rumours_are_drawn_by_grade_never_twice_and_false_ones_look_true(feud):
    for line in ("Media=Alpha.", "Media/false=Bravo.", "Media/3=Charlie.", "Legal=Delta."):
        feud.storyteller.does(f"+cycle/rumor {line}")
    heard = []
    for faces in ([9, 9, 2, 2, 2, 2], [9], [9]):
        feud["Cat"].does("+influence/submit Resource Name: Eli%rAction: Listen for rumors.")
        feud.play_cycle(Cat_Eli=faces)
        report = feud["Cat"].sees("+influence/report")
        heard.append(sorted(line for line in report.splitlines() if line.startswith("Rumor")))
    assert heard == [["Rumor:  Alpha.", "Rumor:  Bravo."], ["Rumor:  Charlie."], []]
    assert "to follow" in report


def test_rumours_can_be_sought_in_a_named_area_of_ones_own(feud):
    feud.storyteller.does("+cycle/rumor Media=Alpha.")
    assert "rumors of Media, not Legal" in feud["Cat"].cannot("+influence/add Eli=rumors legal")
    assert "kept as typed" not in feud["Cat"].does("+influence/add Eli=rumors in the media")
    feud["Cat"].does("+influence/submit")
    feud.play_cycle(Cat_Eli=[9])
    assert "Rumor: Alpha." in feud["Cat"].does("+influence/report")


def test_clearing_plot_notes_spares_a_colleagues_and_shows_what_went(feud):
    feud.staff.does("+cycle/plot Bob=Hers.")
    feud.storyteller.does("+cycle/plot Bob=Mine.")
    assert "Mine." in feud.storyteller.does("+cycle/plot Bob=clear")
    assert "Hers." in feud.storyteller.does("+cycle/plot Bob")
    feud.storyteller.cannot("+cycle/plot Bob=clear")


def test_staff_can_reverse_a_published_effect(draft):
    draft.staff.does("+cycle/publish")
    draft.staff.does("+assets/state Bob/Gus=ready")
    draft["Bob"].does("+influence/add Gus=counterintel")
    assert "ruled for Bob that Gus is ready" in draft.staff.does("+cycle/log changes")


def test_every_staff_read_of_a_secret_is_logged(draft):
    reader = draft.join("Reader", Role.STORYTELLER)
    for line in (
        "+assets Ann",
        "+influence/sheet Ann",
        "+influence/dossier Ann",
        "+note Ann/Dee",
        "+cycle/view Ann/Dee",
        "+cycle/preview Ann",
        "+cycle/queue",
        "+cycle/conflicts",
        "+domain Docks",
        "+job 2",
    ):
        before = draft.staff.does("+cycle/log Reader").count("Reader read")
        reader.does(line)
        assert draft.staff.does("+cycle/log Reader").count("Reader read") == before + 1, line


def test_the_queues_first_sieve_passes_every_order_that_has_a_need(draft):
    order = Order.objects.filter(guard=False).first()
    columns = {
        "unread": (False, True),
        "seen": (False, True),
        "shed": (False, True),
        "lapsed": ("", Lapse.UNAPPROVED),
        "answer_basis": ("", "another order"),
    }
    desk, just_it = visibility.of(draft.staff.actor), Order.objects.filter(pk=order.pk)
    needs = set()
    for *values, flags, wordy in product(
        *columns.values(), ("", '["claims", "Gangs"]'), (False, True)
    ):
        just_it.update(**dict(zip(columns, values, strict=True)))
        Result.objects.filter(pk=order.pk).update(flags=flags, needs_answer=wordy)
        need = items.of(desk, just_it, 1)[0].need(published=False)
        assert need is None or items.maybe_in_need(just_it).exists()
        needs.add(need)
    assert len(needs) == 5


def test_a_plot_note_on_an_asset_says_which(feud):
    assert "Of Gus: A turncoat." in feud.storyteller.does("+cycle/plot Gus=A turncoat.")
    assert "> Owes money." in feud.storyteller.does("+cycle/plot bo=Owes money.")


def test_a_late_approval_puts_the_lapsed_order_back_in_the_queue(feud):
    feud.storyteller.does("+note/unapprove Ann/Hal")
    feud.staff.does("+cycle/resolve now")
    feud.storyteller.does("+cycle/view Ann/Hal")
    assert "Ann/Hal" not in feud.staff.does("+cycle/queue")
    assert "+cycle/rule Ann/Hal=clear" in feud.storyteller.does("+note/approve Ann/Hal")
    assert "Ann/Hal" in feud.staff.does("+cycle/queue")


def test_an_answer_that_was_held_back_can_be_sent_after_publishing(draft):
    draft.storyteller.does("+cycle/answer Ann/Dee=He meets a priest.")
    draft.storyteller.does("+cycle/rule Ann/Dee=target Cat")
    draft.staff.does("+cycle/publish")
    assert "priest" not in draft["Ann"].does("+influence/report")
    draft.storyteller.does("+cycle/keep Ann/Dee@1")
    assert "priest" in draft["Ann"].does("+influence/report")
