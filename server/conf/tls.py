"""A Portal plugin that completes Evennia's TLS listener."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from django.conf import settings

from influence.cli.folder import DataFolder


def start_plugin_services(portal: Iterable[Any]) -> None:
    """Evennia sends only a file's first certificate, which clients cannot verify by itself."""
    chain = DataFolder(Path(settings.GAME_DIR)).tls_certificate
    for service in portal:
        if getattr(service, "method", "") == "SSL":
            _port, _factory, contexts = service.args
            contexts.getContext().use_certificate_chain_file(str(chain))
