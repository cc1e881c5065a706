from importlib import import_module

from django.apps import AppConfig


class Rosters(AppConfig):
    name = "judge.classes.rosters"

    def ready(self) -> None:
        # The module listens for changes of role, which commands make too.
        import_module("judge.classes.rosters.slips")
