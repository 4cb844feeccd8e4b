"""Queries whose SQL is written once. Django takes far longer to write one than SQLite to run it.

Our models inherit `PreparedModel`, and are used like any others. `Note.objects.filter(number=3)`
only notes the call and its value; the SQL for that chain of calls is looked up, or else written by
Django and kept. Rows are never kept. Whatever cannot be noted goes Django's usual way.

Subqueries and other expressions cannot. Put one that is run often in a function:

    @prepared
    def _unread(reader: int) -> QuerySet[Request]:
        return Request.objects.filter(Exists(...))

`_unread(3)` is then a list, or with `@chainable` a queryset. The body sees placeholders, so it may
only hand its arguments to plain filters (a collection to `__in`), and test them for None, True or
False, and a collection for being empty.
"""

from influence.prepared.inserts import add_rows
from influence.prepared.querysets import chainable, erase, prepared
from influence.prepared.tables import PreparedModel, Prepares

__all__ = ["PreparedModel", "Prepares", "add_rows", "chainable", "erase", "prepared"]
