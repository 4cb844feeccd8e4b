"""Which cycles there have been, and the news that came out of them. All of it is public."""

from influence.cycles.windows.models import Addendum, Cycle

NEWS_PAGE = 20


def every_cycle() -> list[Cycle]:
    """Newest first."""
    return list(Cycle.objects.order_by("-number"))


def news(page: int) -> tuple[list[Addendum], bool]:
    """Returns a page of the published news, newest first, and whether there is more."""
    entries = Addendum.objects.filter(reader=None, cycle__state=Cycle.State.PUBLISHED)
    start = (page - 1) * NEWS_PAGE
    found = list(entries.order_by("-cycle_id", "-pk")[start : start + NEWS_PAGE + 1])
    return found[:NEWS_PAGE], len(found) > NEWS_PAGE
