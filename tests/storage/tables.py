"""The whole content of our tables, for showing that something did or did not change."""

from django.apps import apps


def every_row():
    models = apps.get_app_config("influence").get_models()
    return {
        model.__name__: list(model._base_manager.order_by("pk").values())
        for model in models
        if not model._meta.proxy
    }
