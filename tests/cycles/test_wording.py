"""Replies to what a newcomer types."""

from influence.cycles.windows.models import Order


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
    assert "Eli gathers information" in feud["Cat"].does("+influence/edit 1=Who does he owe?")


def test_a_request_gives_orders_only_if_it_holds_some(feud):
    feud["Cat"].does("+request Rent=Is it due?")
    assert not Order.objects.filter(asset_name="Eli").exists()
    feud["Cat"].does("+request Influence=Eli asks around.")
    assert Order.objects.filter(asset_name="Eli").exists()
