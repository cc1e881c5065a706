from importlib import import_module

from django.apps import AppConfig


class JudgingConfig(AppConfig):
    name = "judge.judging"

    def ready(self) -> None:
        # It listens to the file store, in every process.
        import_module("judge.judging.authoring.damage")
