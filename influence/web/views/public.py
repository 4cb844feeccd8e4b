"""What anyone may read: the dates, the news and the rules."""

from influence.web.pages import CITY, View, page
from influence.web.visits import Visit


@page("city/", None, menu=(CITY, 10, "Dates and news"))
def city(visit: Visit) -> View:
    number = visit.number("page") or 1
    shown = [panel.show(visit, number) for panel in city.panels]
    context = {key: value for each in shown for key, value in each.items()}
    more = any(each["more"] for each in shown)
    return View("city.html", "Around the city", {**context, "page": number, "more": more})


city.stands_for({"+cycle": "Dates and news", "+influence/news": "Dates and news"})


@page("rules/", None, menu=(CITY, 20, "Rules"))
def rules(visit: Visit) -> View:
    chapters = [chapter for panel in rules.panels for chapter in panel.show(visit).items()]
    return View("rules.html", "The rules", {"chapters": chapters})
