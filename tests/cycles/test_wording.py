"""Replies to what a newcomer types."""


def test_an_edit_says_what_it_left_out_and_how_to_keep_it(feud):
    ann = feud["Ann"]
    ann.does("+influence/edit 1=gather Bob at Docks +1 using Gangs")
    kept = ann.does("+influence/edit 1=gather Cat").partition("To keep that: ")[2]
    assert kept.startswith(line := "+influence/edit 1=at Docks +1 using Gangs")
    assert "on Cat at Docks 9 dice" in ann.does(line)


def test_everyday_verbs_suit_the_asset(feud):
    assert "Ida monitors Docks" in feud["Bob"].does("+influence/add Ida=guard the Docks")
    assert "Gus monitors Vault" in feud["Bob"].does("+influence/edit 1=watch Vault")
    assert "on Bob" in feud["Cat"].does("+influence/add Eli=find out about Bob")
    refusal = feud["Cat"].cannot("+influence/edit 1=Who does he owe?")
    assert "Eli can gather or rumors. Words for the storyteller go after a colon." in refusal


def test_a_request_that_only_looks_like_orders_says_that_it_gives_none(feud):
    assert "gives no orders" in feud["Cat"].does("+request Influence=Eli asks around.")
    assert "gives no orders" not in feud["Cat"].does("+request Rent=Is it due?")
