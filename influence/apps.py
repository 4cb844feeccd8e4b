"""Makes `INSTALLED_APPS += ["influence"]` all that a game needs."""

from django.apps import AppConfig
from django.conf import settings

_STARTUP_HOOKS = "influence.host.startup"
_URLS = "influence.web.root"


class InfluenceConfig(AppConfig):
    name = "influence"
    verbose_name = "Influence"
    # Fixed here, so that our migrations do not vary with the host's setting.
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        import influence.catalog  # noqa: F401  (registers the kinds of note and request)
        from influence.host import roster

        roster.follow_changes()
        _add_module("SERVER_SERVICES_PLUGIN_MODULES", _STARTUP_HOOKS)
        _add_module("AT_SERVER_STARTSTOP_MODULE", _STARTUP_HOOKS)
        if getattr(settings, "INFLUENCE_WEB", True) and settings.ROOT_URLCONF != _URLS:
            settings.INFLUENCE_HOST_URLCONF, settings.ROOT_URLCONF = settings.ROOT_URLCONF, _URLS
        scheduler = {
            "typeclass": "influence.cycles.script.InfluenceScheduler",
            "interval": getattr(settings, "INFLUENCE_POLL_SECONDS", 5),
            "start_delay": True,
            "desc": "Closes, resolves and publishes influence cycles when they are due.",
        }
        settings.GLOBAL_SCRIPTS = {"influence_scheduler": scheduler, **settings.GLOBAL_SCRIPTS}


def _add_module(setting: str, module: str) -> None:
    """Evennia takes one module or a list of them in these settings."""
    present = getattr(settings, setting) or []
    modules = [present] if isinstance(present, str) else list(present)
    if module not in modules:
        setattr(settings, setting, [*modules, module])
