from django.apps import apps


def test_one_settings_line_adds_our_hooks_and_keeps_the_hosts(settings):
    settings.AT_SERVER_STARTSTOP_MODULE = "game.hooks"
    settings.SERVER_SERVICES_PLUGIN_MODULES = ("game.services",)
    settings.GLOBAL_SCRIPTS = {"weather": {}}
    settings.INFLUENCE_POLL_SECONDS = 30
    for _ in range(2):
        apps.get_app_config("influence").ready()
    assert settings.AT_SERVER_STARTSTOP_MODULE == ["game.hooks", "influence.host.startup"]
    assert settings.SERVER_SERVICES_PLUGIN_MODULES == ["game.services", "influence.host.startup"]
    assert settings.GLOBAL_SCRIPTS.keys() == {"weather", "influence_scheduler"}
    assert settings.GLOBAL_SCRIPTS["influence_scheduler"]["interval"] == 30


def test_the_scheduler_ticks_at_start_up_and_outlives_an_error(db, monkeypatch):
    from evennia.utils import logger

    from influence.cycles import engines
    from influence.cycles.script import InfluenceScheduler

    logged, errors = [], [OSError("One."), OSError("One."), OSError("Another.")]

    def tick():
        raise errors.pop(0)

    monkeypatch.setattr(engines, "tick", tick)
    monkeypatch.setattr(logger, "log_trace", logged.append)
    script = InfluenceScheduler()
    script.at_server_start()
    script.at_repeat()
    assert len(logged) == 1  # the same error every few seconds would fill the disk
    script.at_repeat()
    assert logged == ["Influence: the scheduler failed, and will try again."] * 2
