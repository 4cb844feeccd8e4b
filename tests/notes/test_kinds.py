from influence.notes.models import Note


def test_a_kind_is_found_by_any_synonym_and_listed_to_players(game, pets):
    said = game["Mack"].does("+note/add ANIMALS/Rex=A dog.")
    assert '"Rex", in Pets' in said
    assert "Read as a pet." in said
    assert '"Tib", in Pets' in game["Mack"].does("+note Tib/pet=A cat.")
    assert "The game reads notes in Pets" in game["Gina"].does("+notes")


def test_a_kind_hears_of_each_step(game, pets):
    game["Mack"].does("+note/add Pets/Rex=A dog.")
    game["Mack"].does("+note/append Rex=Brown.")
    assert "The pet is usable." in game.staff.does("+note/approve Mack/Rex")
    game.staff.does("+note/unapprove Mack/Rex")
    assert "Its basket is free." in game["Mack"].does("+note/delete Rex")
    assert pets.calls == [
        ("written", "A dog."),
        ("written", "A dog.\nBrown."),
        ("approved", "A dog.\nBrown."),
        ("unapproved", "Rex"),
        ("deleting", "Rex"),
    ]


def test_a_kinds_refusal_undoes_the_change(game, pets):
    assert "No dragons." in game["Mack"].cannot("+note/add Pets/Smaug=A dragon.")
    assert not Note.objects.exists()
    assert game.storyteller.notices() == []
    game["Mack"].does("+note/add Pets/Rex=A dog.")
    game["Mack"].cannot("+note/edit Rex=A dragon.")
    assert Note.objects.get().pending_text == "A dog."


def test_one_refusal_does_not_block_a_bulk_approval(game, pets):
    game["Mack"].does("+note/add Pets/Fang=A wolf.")
    game["Mack"].does("+note/add Pets/Rex=A dog.")
    said = game.staff.does("+note/approve Mack/*")
    assert "Not approved: Mack/Fang. No room for a wolf." in said
    assert dict(Note.objects.values_list("title", "approved_text")) == {
        "Fang": None,
        "Rex": "A dog.",
    }
    assert game["Mack"].notices() == ['Staff approved your note "Rex".']


def test_an_owner_may_delete_only_a_spent_record(game, pets):
    game["Mack"].does("+note/add Pets/Rex=A dog.")
    game["Mack"].does("+note/add Pets/Polly=A dead parrot.")
    game.staff.does("+note/approve all")
    game["Mack"].cannot("+note/delete Rex")
    game["Mack"].does("+note/delete Polly")


def test_records_cannot_be_hidden_and_only_a_storyteller_moves_an_approved_one(game, mack, pets):
    mack.does("+note/add Pets/Rex=A dog.")
    game.staff.does("+note/approve Mack/Rex")
    mack.cannot("+note/move Rex=General", "forbidden")
    mack.cannot("+note/move Haven=animals", "forbidden")
    assert "cannot be staff-only" in game.staff.cannot("+note/hide Mack/Rex")
    assert "cannot be staff-only" in game.staff.cannot("+note/staffnote Mack/Pets/Spy=A rat.")
