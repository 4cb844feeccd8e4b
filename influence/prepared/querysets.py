"""A queryset that notes its calls in a recipe, and turns ordinary when asked for anything else."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cache, wraps
from typing import Any, ParamSpec, TypeVar

from django.db.models import Model, QuerySet
from django.db.models.constants import OnConflict

from influence.prepared import inserts, statements
from influence.prepared.recipes import Recipe, UnpreparableError, cooked
from influence.prepared.statements import statement

Arguments = ParamSpec("Arguments")
Row = TypeVar("Row")
Rows = TypeVar("Rows", bound=QuerySet[Any, Any])


_STATE = frozenset(vars(QuerySet()))


def _noted(name: str, note: Callable[..., Recipe]) -> Any:
    usual = getattr(QuerySet, name)

    @wraps(usual)
    def method(self: "Deferred", *arguments: object, **named: object) -> Any:
        if self.recipe:
            try:
                return _following(note(self.recipe, usual, arguments, named))
            except UnpreparableError:
                pass
        return usual(self, *arguments, **named)

    return method


class Deferred(QuerySet[Any, Any]):
    """While it has a recipe it has none of a queryset's state: see `__getattr__`."""

    recipe: Recipe | None = None
    _result_cache: Any = None
    _prefetch_related_lookups = ()

    filter = _noted("filter", Recipe.then)
    exclude = _noted("exclude", Recipe.then)
    all = _noted("all", Recipe.arranged)
    defer = _noted("defer", Recipe.arranged)
    distinct = _noted("distinct", Recipe.arranged)
    only = _noted("only", Recipe.arranged)
    order_by = _noted("order_by", Recipe.arranged)
    select_for_update = _noted("select_for_update", Recipe.arranged)
    select_related = _noted("select_related", Recipe.arranged)
    values = _noted("values", Recipe.arranged)
    values_list = _noted("values_list", Recipe.arranged)

    def __getattr__(self, name: str) -> Any:
        if not self.recipe or name not in _STATE:
            raise AttributeError(name)
        ordinary = cooked(self.recipe.steps, iter(self.recipe.values))
        self.__dict__ = ordinary.__dict__ | self.__dict__ | {"recipe": None}
        return getattr(self, name)

    def __getitem__(self, at: Any) -> Any:
        if not self.recipe or self._result_cache is not None or getattr(at, "step", None):
            return super().__getitem__(at)
        if isinstance(at, slice):
            return _following(self.recipe.arranged(_between, (at.start, at.stop), {}))
        return list(self[at : at + 1])[0]  # noqa: RUF015

    def _fetch_all(self) -> None:
        if self._result_cache is None:
            self._result_cache = self._run(statements.selecting)
        if not self.recipe or self._result_cache is None:
            super()._fetch_all()

    def first(self) -> Any:
        if not self.recipe:
            return super().first()
        return next(iter(_following(self.recipe.arranged(_first, (), {}))), None)

    def get(self, *tests: Any, **named: Any) -> Any:
        if self.recipe and len(found := list(self.filter(*tests, **named)[:2])) < 2:
            if not found:
                raise self.model.DoesNotExist(f"There is no such {self.model.__name__}.")
            return found[0]
        return super().get(*tests, **named)

    def count(self) -> int:
        found = self._run(statements.counting, False) if self._result_cache is None else None
        return super().count() if found is None else int(found)

    def exists(self) -> bool:
        found = self._run(statements.counting, True) if self._result_cache is None else None
        return super().exists() if found is None else bool(found)

    def update(self, **new: Any) -> int:
        self._result_cache = changed = None
        if new and not any(map(_needs_django, new.values())):
            changed = self._run(statements.updating, tuple(new), new=tuple(new.values()))
        return super().update(**new) if changed is None else int(changed)

    def delete(self) -> Any:
        self._result_cache = None
        return self._run(statements.deleting, False) or super().delete()

    def create(self, **columns: Any) -> Any:
        made = self.model(**columns)
        made.save(force_insert=True)
        return made

    def bulk_create(  # type: ignore[override]
        self,
        objs: Iterable[Any],
        *,
        ignore_conflicts: bool = False,
        update_conflicts: bool = False,
        update_fields: Sequence[str] = (),
        unique_fields: Sequence[str] = (),
    ) -> list[Any]:
        action = OnConflict.UPDATE if update_conflicts else None
        action = OnConflict.IGNORE if ignore_conflicts else action
        conflict = inserts.Conflict(action, tuple(update_fields), tuple(unique_fields))
        new = list(objs)
        for each in new:
            if each._state.fields_cache:
                each._prepare_related_fields_for_save(operation_name="bulk_create")
        for keyed in (True, False):
            if alike := [each for each in new if (each.pk is not None) == keyed]:
                inserts.add(self.model, alike, conflict)
        return new

    def _run(self, write: Any, *details: object, new: tuple[object, ...] = ()) -> Any:
        """None if it cannot be prepared."""
        if self.recipe and (run := statement(write, self.recipe.steps, *details)):
            return run(self.recipe.values + new)
        return None

    # As on Django's own, so that neither a manager nor a template can empty a table.
    delete.queryset_only = True  # type: ignore[attr-defined]
    delete.alters_data = True  # type: ignore[attr-defined]


def everything(model: type[Model]) -> Deferred:
    rows = _following(_whole_table(model))
    rows.model = model
    return rows


def erase(rows: Any) -> None:
    """Deletes rows to which none can point, without Django's search for any that do."""
    if rows._run(statements.deleting, True) is None:
        rows.delete()


def chainable(build: Callable[Arguments, Rows]) -> Callable[Arguments, Rows]:
    @wraps(build)
    def noted(*arguments: Arguments.args, **named: Arguments.kwargs) -> Any:
        with suppress(UnpreparableError):
            return _following(Recipe().then(build, arguments, named))
        return build(*arguments, **named)

    return noted


def prepared(build: Callable[Arguments, "QuerySet[Any, Row]"]) -> Callable[Arguments, list[Row]]:
    @wraps(build)
    def run(*arguments: Arguments.args, **named: Arguments.kwargs) -> Any:
        try:
            steps, values = Recipe().then(build, arguments, named)
        except UnpreparableError:
            return list(build(*arguments, **named))
        select = statement(statements.selecting, steps)
        return select(values) if select else list(build(*arguments, **named))

    return run


def _following(recipe: Recipe) -> Deferred:
    rows = object.__new__(Deferred)
    rows.recipe = recipe
    return rows


@cache
def _whole_table(model: type[Model]) -> Recipe:
    return Recipe().then(lambda: Deferred(model), (), {})


def _needs_django(value: object) -> bool:
    return isinstance(value, Model) or hasattr(value, "resolve_expression")


def _between(rows: QuerySet[Any], start: int | None, stop: int | None) -> QuerySet[Any]:
    return rows[start:stop]


def _first(rows: QuerySet[Any]) -> QuerySet[Any]:
    return (rows if rows.ordered else rows.order_by("pk"))[:1]
