from influence.cycles.windows.models import Amendment, Order, Query
from tests.web.portal import Visitor, sample


def test_a_query_is_put_right_by_an_amendment(game):
    sample(game)
    mack, staff = Visitor(game["Mack"]), Visitor(game.staff)
    mack.does("reports/", "query", order="1", text="Only six dice?")
    request = f"requests/{Query.objects.get().request.number}/"
    assert "Queries on published cycles: Mack" in staff.sees("desk/")
    assert "Jace gathers" in staff.sees(request)
    order = "desk/?order=Mack/Jace@1"
    assert Visitor(game.storyteller).form(order, "rule") is None
    assert "Mack's report (already read)" in staff.does(order, "rule", modifier="+2")
    assert "Corrected" not in mack.sees("reports/")
    staff.does("desk/amend/", "confirm")
    assert Amendment.objects.get().applied_at and "Corrected on" in mack.sees("reports/")
    staff.does(request, "close", text="You were right.")
    assert not Query.objects.get().request.is_open


def test_a_reply_on_a_published_submission_is_a_query(game):
    sample(game)
    Visitor(game["Mack"]).does("requests/2/", "reply", text="Why?")
    assert Query.objects.get().order is None


def test_words_are_taken_back(game):
    sample(game, "A secret.")
    mack, staff = Visitor(game["Mack"]), Visitor(game.staff)
    staff.does("desk/?order=Mack/Jace@1", "retract")
    assert Order.objects.get(cycle=1, character=game["Mack"].character).answer == ""
    staff.does("desk/corrections/?name=news", "replace", text="A rumor.")
    assert "A rumor." in mack.sees("city/")
    staff.does("requests/1/", "retract", entry="1", text="Reworded.")
    staff.does("requests/1/", "discuss", text="A remark.")
    staff.does("requests/1/", "share", entry="p2")
    assert "Reworded." in (shown := mack.sees("requests/1/")) and "A remark." in shown


def test_an_asset_is_handed_over(game):
    sample(game).staff.does("+influence/set Gina=Contacts 5")
    Visitor(game.staff).does("desk/corrections/", "give", who="Mack", what="Jace", whom="Gina")
    game["Gina"].does("+assets Jace")
