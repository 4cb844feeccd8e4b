"""A storyteller who also plays: Sam runs the desk, and Bob is on the same account."""

import pytest

from influence.characters import services as characters
from influence.characters.models import Character
from influence.core.actor import Role
from influence.cycles.windows.models import Submission
from influence.cycles.windows.services import desk


@pytest.fixture
def sam(feud):
    sam = feud.join("Sam", Role.STORYTELLER, account=900)
    characters.remember_role(feud["Bob"].character.pk, Role.STORYTELLER, 900)
    return sam


def test_orders_by_and_against_their_character_leave_no_gap(feud, sam):
    feud["Ann"].does("+influence/add Mob=attack Cat")
    shown = sam.does("+cycle/view")
    assert "1 order" in shown
    assert "Ann/Mob Mob attacks Cat" in shown
    sam.cannot("+cycle/rule Ann/3=difficulty 8", "usage")
    sam.does("+cycle/rule Ann/Mob=difficulty 8")
    assert "difficulty 8" in feud.staff.does("+cycle/view Ann/3")
    assert "Gus" not in sam.does("+job 1") + sam.does("+cycle/log")


def test_a_submission_with_nothing_for_them_is_not_there(feud, sam):
    assert "Influence Submission" not in sam.does("+jobs")
    assert sam.cannot("+job 1") == sam.cannot("+job 77").replace("77", "1")
    assert sam.cannot("+cycle/view Ann") == sam.cannot("+cycle/view Cat").replace("Cat", "Ann")


@pytest.mark.parametrize(
    ("bobs", "cats"),
    [
        ("Ida=counterintel Ann", "Eli=gather Ann"),
        ("Ida=scout Cafe", "Eli=gather at Docks"),
        ("Ida=scout Cafe", "Eli=rumors Chantry"),
        ("Ida=scout Cafe", "Eli=rumors: Anything on Bob?"),
    ],
)
def test_so_is_whatever_meets_their_guards_places_or_name(feud, sam, bobs, cats):
    feud["Cat"].does(f"+influence/add {cats}")
    feud["Cat"].does("+influence/submit")
    feud["Bob"].does(f"+influence/add {bobs}")
    assert "No orders were submitted" in sam.does("+cycle/view")


def test_and_a_guard_that_their_own_order_will_meet(feud):
    characters.remember_role(feud["Ann"].character.pk, Role.STORYTELLER, 900)
    assert "no submitted orders" in feud.join("Sam", Role.STORYTELLER, 900).cannot(
        "+cycle/view Bob"
    )


def test_a_declared_alt_counts_and_cannot_be_undeclared_by_its_player(feud):
    assert "Ann/Dee" in feud.staff.does("+cycle/view")
    feud.staff.does("+cycle/alt Bob")
    assert "Ann/Dee" not in feud.staff.does("+cycle/view")
    assert "another storyteller" in feud.staff.cannot("+cycle/alt Bob=none")


def test_they_can_still_resolve_and_publish(feud):
    feud.staff.does("+cycle/alt Bob")
    summary = feud.staff.does("+cycle/resolve now")
    assert "0 orders" in summary
    assert "Gus" not in summary
    assert "Gus" not in feud.staff.does("+cycle/preview Ann")
    assert "your own" in feud.staff.cannot("+cycle/preview Bob")
    feud.staff.cannot("+cycle/publish", "confirm")
    assert "to follow" not in feud.staff.does("+cycle/publish anyway")
    assert "disabled" in feud["Bob"].does("+assets")


def test_a_ruling_cannot_turn_an_order_on_their_character(feud, sam):
    feud["Cat"].does("+influence/submit Resource Name: Eli%rAction: Gather on Ann")
    assert "your own character" in sam.cannot("+cycle/rule Cat/Eli=target Bob")
    assert "on Ann" in feud.staff.does("+cycle/view Cat/Eli")


def test_the_owner_gets_what_no_one_else_may_and_that_is_logged(feud):
    feud.staff.is_owner = True
    feud.staff.does("+cycle/alt Bob")
    feud.staff.cannot("+cycle/view Ann/Dee")
    feud.storyteller.does("+cycle/alt Ann")
    feud.staff.does("+cycle/rule Ann/Dee=difficulty 7")
    assert "as the owner, since no other storyteller may" in feud.staff.does("+cycle/log rulings")


def test_changing_orders_after_reading_others_is_flagged(feud, sam):
    feud["Bob"].does("+influence/edit 1=+1")
    assert "Nothing is logged" in feud.staff.does("+cycle/log flags")
    sam.does("+cycle/view")
    feud["Bob"].does("+influence/edit 1=+0")
    assert "Bob changed their own orders for cycle 1" in feud.staff.does("+cycle/log flags")


@pytest.mark.parametrize(
    "line",
    [
        "+influence/set Bob/Wits=5",
        "+influence/grant Bob=Ann/Dee",
        "+note/approve Bob/Plan",
        "+cycle/tell Bob=Hello",
        "+cycle/plot Bob",
        "+cycle/plot Docks",
        "+domain/set Docks=secret yes",
        "+domain/scene Docks=Ann",
    ],
)
def test_they_cannot_judge_their_own(feud, sam, line):
    feud["Bob"].does("+note/add Plan=Wait.")
    assert "own" in sam.cannot(line)
    feud.staff.does(line)


def test_prose_that_names_their_secret_is_hidden_though_its_writer_only_guessed(feud, sam):
    feud["Cat"].does("+influence/add Eli=rumors: Who is this Ida?")
    feud["Cat"].does("+influence/submit")
    assert "Cat/Eli" not in sam.does("+cycle/view")
    feud["Ann"].does("+influence/add Mob=attack Cat: Drag her to the Vault.")
    assert "No orders were submitted" in sam.does("+cycle/view")


def test_swaying_a_hidden_order_from_the_side_is_flagged_for_colleagues_only(feud, sam):
    sam.does("+influence/set Cat/Wits=1")
    assert "Nothing is logged" in feud.staff.does("+cycle/log flags")
    sam.does("+influence/set Ann/Influence=0")
    assert "Sam changed something of Ann's" in feud.staff.does("+cycle/log flags")
    assert "Nothing is logged" in sam.does("+cycle/log flags")


def test_where_everyone_plays_a_ruling_on_a_guard_that_meets_a_hidden_order_is_flagged(feud, sam):
    feud.load("characters: {Dan: {assets: {Pip: {type: spy, level: 1}}}}")
    feud["Dan"].does("+influence/add Pip=counterintel")
    feud["Dan"].does("+influence/submit")
    feud["Cat"].does("+influence/add Eli=gather Dan: What has he on Bob?")
    feud["Cat"].does("+influence/submit")
    sam.cannot("+cycle/rule Dan/Pip=modifier +9", "recused")
    Character.objects.filter(name__in=("Staff", "Storyteller")).update(traits={"Wits": 1})
    sam.does("+cycle/rule Dan/Pip=modifier +9")
    assert "Sam ruled on an order of Dan's" in feud.staff.does("+cycle/log flags")


def test_they_neither_read_nor_change_what_others_know_of_them(feud, sam):
    assert "Gus" in feud.staff.does("+influence/dossier Ann")
    assert "Gus" not in sam.does("+influence/dossier Ann")
    assert "no entry" in sam.cannot("+influence/revoke Ann=Bob/Gus")
    assert "your own" in sam.cannot("+influence/grant Cat=Bob/Ida")


def test_a_forms_remarks_are_not_shown_to_one_who_plays(feud, sam):
    feud["Cat"].does(
        "+influence/submit This is all to get at Bob.%rResource Name: Eli%rAction: Rumors"
    )
    number = Submission.objects.get(character=feud["Cat"].character).request_id
    for reader in (feud.staff, feud["Cat"]):
        assert "get at Bob" in reader.does(f"+job {number}")
    assert "get at Bob" not in sam.does(f"+job {number}")


def test_they_take_back_only_their_own_entries(feud, sam):
    feud.staff.does("+cycle/tell Cat=You saw Ann go after Bob.")
    assert "by you" in sam.cannot("+cycle/untell Cat")


def test_an_npc_is_no_way_round(feud, sam):
    feud.load("characters: {Ruiz: {npc: true, assets: {Pip: {type: spy, level: 1}}}}")
    for line in ("+influence/add Pip=counterintel Bob", "+influence/give Pip=Bob"):
        assert "your own character" in sam.cannot(f"+npc Ruiz={line}")
    assert "Pip" not in " ".join([feud["Bob"].does("+influence/dossier"), *feud["Bob"].notices()])
    sam.does("+npc Ruiz=+influence/add Pip=counterintel")
    feud.staff.does("+npc Ruiz=+influence/remove 1")
    assert "Another storyteller runs" in sam.cannot("+npc Ruiz=+influence/report")


def test_a_storytellers_alt_with_no_sheet_can_be_named_like_anyone(feud):
    feud.join("Sam", Role.STORYTELLER, account=901)
    feud.join("Vera", Role.STORYTELLER, account=901)
    feud.join("Walt")
    replies = {
        name: feud["Cat"].does(f"+influence/{switch}=gather {name}").replace(name, "X")
        for switch, name in (("add Eli", "Sam"), ("edit 1", "Vera"), ("edit 1", "Walt"))
    }
    assert replies["Vera"] == replies["Walt"]
    assert "not a name that you know" in replies["Sam"]


def test_the_log_does_not_say_who_has_learned_their_secrets(feud, sam):
    feud["Ann"].does("+influence/give Bob/Gus=Cat")
    for line in ("grant Cat=Bob/Ida", "grant Cat=Vault", "revoke Ann=Bob/Gus", "grant Cat=Ann/Dee"):
        feud.staff.does(f"+influence/{line}")
    assert feud.staff.does("+cycle/log changes").count("dossier") == 5
    assert sam.does("+cycle/log changes").count("dossier") == 1


@pytest.mark.parametrize(
    ("order", "change"),
    [
        ("Ida=surveil Cat", "+influence/set Cat=Wits 1"),
        ("Ida=surveil Cat", "+note/unapprove Cat/Eli"),
        ("Ida=scout Cafe", "+domain/set Cafe=countermeasures 0"),
    ],
)
def test_they_cannot_soften_up_their_own_target(feud, sam, order, change):
    feud.staff.does("+domain/add Cafe")
    feud["Bob"].does(f"+influence/add {order}")
    assert "Your own character has an order on" in sam.cannot(change)
    feud["Bob"].does("+influence/remove 2")
    sam.does(change)
    feud["Bob"].does(f"+influence/add {order}")
    assert "Bob changed their own orders" in feud.staff.does("+cycle/log flags")


@pytest.mark.parametrize(
    "line", ["+note/delete Ann/Hal", "+note/unapprove Ann/Hal", "+influence/set Ann=Allies 0"]
)
def test_colleagues_are_told_when_they_undo_an_order_against_them(feud, sam, line):
    sam.does(line)
    assert "+cycle/log flags" in feud.staff.notices()[-1]
    assert not any("flags" in notice for notice in sam.notices() + feud["Bob"].notices())


@pytest.mark.parametrize("line", ["+assets Ann", "+influence/sheet Ann", "+domain/orgs"])
def test_changing_orders_after_any_look_at_secrets_is_flagged(feud, sam, line):
    sam.does(line)
    feud["Bob"].does("+influence/edit 1=+1")
    assert "Bob changed their own orders" in feud.staff.does("+cycle/log flags")


@pytest.mark.parametrize("named", ["Bob", "Gus", "the Vault"])
def test_colleagues_words_about_their_character_are_kept_from_them(feud, sam, named):
    feud["Cat"].does("+influence/add Eli=gather Ann")
    feud["Cat"].does("+influence/submit")
    feud.storyteller.does("+cycle/plot Ann=She sleeps late, says the Staff.")
    for line in ("plot Ann", "tell Cat"):
        feud.storyteller.does(f"+cycle/{line}=She means to burn {named}.")
    assert "sleeps late" in sam.does("+cycle/view Cat/Eli")
    seen = [sam.does(f"+cycle/{line}") for line in ("view Cat/Eli", "plot Ann")]
    feud.storyteller.does(f"+cycle/answer Cat/Eli=She means to burn {named}.")
    seen += [sam.cannot("+cycle/view Cat/Eli"), sam.does("+cycle/log")]
    assert "burn" not in "".join(seen)
    assert feud.staff.does("+cycle/view Cat/Eli").count("burn") == 2


@pytest.mark.parametrize(
    ("targets", "theirs"),
    [
        (["Ann", "Cat"], ["Crew#1", "Crew#2"]),
        (["Bob", "Cat"], ["Crew"]),
        (["Ann", "Bob", "Cat"], []),
    ],
)
def test_an_address_never_means_another_order_to_a_colleague(feud, sam, targets, theirs):
    crew = "{type: backup, level: 1, merits: {Pawns: 5}}"
    feud.load(f"characters: {{Dan: {{assets: {{Crew: {crew}}}}}}}")
    for line in (*(f"add Crew=attack {target}" for target in targets), "submit"):
        feud["Dan"].does(f"+influence/{line}")
    assert [i.label for i in desk.overview(sam.actor).items if i.owner == "Dan"] == theirs
    assert "attacks Cat" in feud.staff.does(f"+cycle/view Dan/cr#{len(targets)}")
    feud.staff.cannot("+cycle/rule Dan/Crew=void", "ambiguous")
    if "Bob" in targets:
        sam.cannot("+cycle/rule Dan/Crew#1=void", "not-found")


def test_a_rivals_order_on_their_target_does_not_show_them_its_guards(feud, sam):
    feud["Bob"].does("+influence/add Ida=surveil Ann")
    feud["Cat"].does("+influence/add Eli=gather Ann")
    feud["Cat"].does("+influence/submit")
    assert "no submitted orders" in sam.cannot("+cycle/view Cat")


def test_they_do_not_rule_on_a_plot_against_their_character(feud, sam):
    feud["Cat"].does("+request Plans=May I ambush Bob?")
    feud["Cat"].does("+note/add Plans=Gus dies on Friday.")
    for line in ("+job/deny 3=No.", "+note/deny Cat/Plans=No.", "+note/approve Cat/Plans"):
        assert "names your own character" in sam.cannot(line)
    feud.storyteller.does("+job/deny 3=No.")


def test_they_neither_see_rumors_of_their_character_nor_plant_one_for_it(feud):
    sam = feud.join("Sam", Role.STORYTELLER, account=900)
    characters.remember_role(feud["Cat"].character.pk, Role.STORYTELLER, 900)
    feud.storyteller.does("+cycle/rumor Media/false=Cat is broke.")
    sam.does("+cycle/rumor Media=The Post is for sale.")
    assert "Post" in sam.does("+cycle/rumors") and "broke" not in sam.does("+cycle/rumors")
    assert "no rumor 1" in sam.cannot("+cycle/unrumor 1")
    feud["Cat"].does("+influence/add Eli=rumors")
    assert "listening" in sam.cannot("+cycle/rumor Media=Bob sleeps in the Vault.")


def test_one_flag_a_cycle_covers_all_their_changes(feud, sam):
    sam.does("+cycle/view")
    for dice in (1, 0):
        feud["Bob"].does(f"+influence/edit 1=+{dice}")
    assert feud.staff.does("+cycle/log flags").count("Bob changed") == 1


def test_an_order_against_someone_hides_all_of_theirs_in_every_cycle(feud):
    sam = feud.join("Sam", Role.STORYTELLER, account=900)
    characters.remember_role(feud["Cat"].character.pk, Role.STORYTELLER, 900)
    feud["Ann"].does("+influence/add Mob=defend Ann")
    feud.staff.does("+cycle/resolve now")
    sam.does("+cycle/rule Ann/Dee=difficulty 7")
    feud["Cat"].does("+influence/add Eli=gather Ann")
    for asset in ("Dee", "Hal", "Mob"):
        sam.cannot(f"+cycle/rule Ann/{asset}=void", "not-found")
    assert [item.address for item in desk.overview(sam.actor).items] == ["Bob/Gus"]
