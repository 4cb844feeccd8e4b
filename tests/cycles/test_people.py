"""People are renamed, leave, lose their role, and hand assets on."""

import re

import pytest

from influence.characters import services as characters
from influence.core.actor import Role
from influence.cycles.windows.models import Order
from influence.cycles.windows.services import drafts
from influence.requests.models import Request
from influence.rulesets.v20.models import DossierEntry


def demote(person):
    characters.remember_role(person.character.pk, Role.PLAYER, person.character.object_id)


def test_a_former_storyteller_lets_go_of_requests_and_orders(draft):
    draft["Cat"].does("+request Rent=Is it due?")
    number = Request.objects.get(title="Rent").pk
    for line in (f"+job/claim {number}", "+cycle/next"):
        draft.storyteller.does(line)
    assert "Rent" not in draft.staff.does("+jobs/unassigned")
    demote(draft.storyteller)
    assert not Order.objects.exclude(claimed_by=None).exists()
    draft.staff.notices()
    assert "Rent" in draft.staff.does("+jobs/unassigned")
    draft["Cat"].does(f"+myjob/add {number}=Anyone?")
    assert len(draft.staff.notices("request")) == 1


def test_their_npc_can_be_taken_over_by_one_who_plays_with_its_orders_unread(feud):
    feud.load("characters: {Ruiz: {npc: true, assets: {Pip: {type: spy, level: 1}}}}")
    sam = feud.join("Sam", Role.STORYTELLER, account=900)
    characters.remember_role(feud["Bob"].character.pk, Role.STORYTELLER, 900)
    feud.storyteller.does("+npc Ruiz=+influence/add Pip=surveil Bob")
    sam.cannot("+npc/take Ruiz")
    demote(feud.storyteller)
    sam.cannot("+npc Ruiz=+influence", "orphaned")
    sam.does("+npc/take Ruiz")
    assert "surveils" not in sam.does("+npc Ruiz=+influence")
    sam.cannot("+npc Ruiz=+influence/undo", "nothing-to-undo")
    assert "Sam took over Ruiz" in feud.staff.does("+cycle/log flags")


@pytest.mark.parametrize("deleted", [False, True])
def test_those_who_knowingly_aimed_at_someone_who_leaves_can_aim_again(feud, deleted):
    feud.load("characters: {Dan: {assets: {Pal: {type: ally, level: 1, area: Media}}}}")
    feud.staff.does("+influence/grant Dan=Bob/Gus")
    named = DossierEntry.objects.get(character=feud["Dan"].character)
    named.clue |= {"owner": "", "owner_name": ""}  # as when a guard only learns its name
    named.save()
    feud["Dan"].does("+influence/add Pal=cripple Gus")
    feud["Cat"].does("+influence/submit Resource Name: Eli%rAction: Gather on Ann")
    feud.staff.does("+cycle/rule Cat/Eli=target Bob")
    if deleted:
        characters.retire(feud["Bob"].character.object_id)
    else:
        feud.staff.does("+influence/retire Bob")
    assert [len(feud[name].notices("orders")) for name in ("Ann", "Cat", "Dan")] == [2, 0, 0]
    feud["Ann"].does("+influence/edit 1=gather Cat")


def test_so_can_those_who_aimed_at_a_deleted_place(feud):
    feud["Ann"].does("+influence/edit 1=gather at Docks")
    feud.staff.does("+domain/delete Docks")
    assert len(feud["Ann"].notices("orders")) == 1


def test_a_rename_shows_everywhere_and_old_cycles_still_replay(feud):
    ann, staff = feud["Ann"], feud.staff
    ann.does("+influence/edit 2=uncover Bob")
    feud.pin(Ann_Dee=[9], Ann_Hal=[9], Bob_Gus=[2])
    staff.does("+cycle/resolve/publish now")
    for line in ("add Hal=cripple Bob/Ida", "add Mob=attack Bob", "submit"):
        ann.does(f"+influence/{line}")
    for line in ("+request Rent=Due?", "+note/add Plan=Wait.", "+note/show Plan=Ann"):
        feud["Bob"].does(line)
    rent = Request.objects.get(title="Rent").pk
    feud["Bob"].does(f"+myjob/add {rent}=Well?")
    characters.rename(feud["Bob"].character.object_id, "Robert")
    seen = [ann.does(f"+influence{switch}") for switch in ("", "/dossier", "/report")]
    desk = ("+cycle/view", "+cycle/view @1", "+cycle/conflicts", "+jobs/all", f"+job {rent}")
    for screen in (*seen, *map(staff.does, (*desk, "+note Robert/Plan"))):
        assert "Robert" in screen and not re.search(r"\bBob\b", screen), screen
    replay = drafts.replay(staff.actor, 1)
    assert replay.results_match and replay.reports_match


def test_an_asset_is_handed_over_with_its_note_and_harm(draft):
    draft["Bob"].does("+influence/add Ida=counterintel")
    assert "needs Spies 1" in draft.staff.cannot("+assets/give Bob/Gus=Cat")
    draft.staff.does("+influence/set Cat=Spies 2")
    for asset in ("Gus", "Ida"):
        draft.storyteller.does(f"+assets/give Bob/{asset}=Cat")
    assert not Order.objects.filter(cycle=2).exists()
    draft["Bob"].cannot("+influence/undo", "nothing-to-undo")
    draft["Bob"].cannot("+note Gus")
    assert "Bob" not in " ".join(draft["Cat"].notices())
    draft.staff.does("+cycle/rule Ann/Dee=difficulty 7")  # which writes the draft's harm again
    draft.staff.does("+cycle/publish")
    assert "out of action" in draft["Cat"].cannot("+influence/add Gus=counterintel")
    draft["Cat"].does("+influence/add Ida=counterintel")
    draft["Cat"].does("+note Ida")
