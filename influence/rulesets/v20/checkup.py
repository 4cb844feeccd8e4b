"""The doctor's check of INFLUENCE_TYPECLASSES."""

from collections.abc import Iterator

from django.conf import settings

from influence.errors import Refusal
from influence.host.checkup import imported
from influence.host.vitals import Remark
from influence.rulesets.v20 import typeclasses
from influence.rulesets.v20.services import loading


def typeclass_settings() -> Iterator[Remark]:
    kinds = (*loading.rules().tables.kinds, "domain")
    for kind, path in getattr(settings, "INFLUENCE_TYPECLASSES", {}).items():
        if kind not in kinds:
            raise Refusal(f"INFLUENCE_TYPECLASSES cannot take {kind!r}. Use {', '.join(kinds)}.")
        base = typeclasses.Domain if kind == "domain" else typeclasses.Asset
        if not issubclass(imported("INFLUENCE_TYPECLASSES", path), base):
            raise Refusal(f"{path} must be a subclass of {typeclasses.__name__}.{kind.title()}.")
        yield "ok", f"A new {kind} is a {path}."
