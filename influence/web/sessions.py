"""Evennia's shared login, without a stored session for each visitor who is signed out."""

from django.conf import settings
from django.http import HttpRequest
from evennia.web.utils.middleware import SharedLoginMiddleware


class SharedLogin(SharedLoginMiddleware):
    @classmethod
    def make_shared_login(cls, request: HttpRequest) -> None:
        # A host's web client needs the empty session that its own pages store.
        is_needed = settings.WEBCLIENT_ENABLED and not request.path.startswith("/influence/")
        if is_needed or request.session.keys():
            super().make_shared_login(request)
