from importlib import import_module

from django.apps import AppConfig


class JudgingConfig(AppConfig):
    name = "judge.judging"

    def ready(self) -> None:
        # The module listens to the file store's signals, which it must do in every process.
        import_module("judge.judging.authoring.damage")
