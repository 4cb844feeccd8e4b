"""Makes `INSTALLED_APPS += ["influence"]` all that a game needs."""

from django.apps import AppConfig


class InfluenceConfig(AppConfig):
    name = "influence"
    verbose_name = "Influence"
    # Fixed here, so that our migrations do not vary with the host's setting.
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        from influence.install import install  # it imports tables, which are ready only now

        install()
