"""Which orders touch a set of characters. It is the rule by which a storyteller stands aside."""

from collections.abc import Collection

from django.db import connection

from influence.cycles.models import Topic

# Plain SQL, since Django cannot join a table to itself on columns that are not keys.
_TOUCHING = """
SELECT one.order_id FROM {topics} one WHERE one.key IN ({stakes}) {when}
UNION SELECT one.order_id FROM {topics} one WHERE one.character_id IN ({own}) {when}
UNION SELECT other.order_id FROM {topics} one CROSS JOIN {topics} other
WHERE one.character_id IN ({own}) {when}
AND other.key = one.key AND other.cycle_id = one.cycle_id AND other.tie <> one.tie
AND one.tie IN ('aims', 'guards') AND other.tie IN ('aims', 'guards')
"""


def orders(own: Collection[int], stakes: Collection[str], cycle: int | None) -> frozenset[int]:
    """Those by or against them, and those that meet their orders or guards. None is all cycles."""
    sql = _TOUCHING.format(
        topics=Topic._meta.db_table,
        stakes=", ".join(["%s"] * len(stakes)),
        own=", ".join(["%s"] * len(own)),
        when="" if cycle is None else "AND one.cycle_id = %s",
    )
    when = [] if cycle is None else [cycle]
    with connection.cursor() as cursor:
        cursor.execute(sql, [*stakes, *when, *own, *when, *own, *when])
        return frozenset(pk for (pk,) in cursor.fetchall())
