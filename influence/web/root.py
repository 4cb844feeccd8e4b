"""The game's ROOT_URLCONF while the plugin is installed: the portal, then the game's own."""

from importlib import import_module
from typing import Any

from django.conf import settings
from django.urls import include, path

from influence.web import urls

_own = import_module(settings.INFLUENCE_HOST_URLCONF)  # set in host/patches

urlpatterns = [path("influence/", include(urls)), *_own.urlpatterns]


def __getattr__(name: str) -> Any:
    """The game keeps its `handler404` and the rest."""
    return getattr(_own, name)
