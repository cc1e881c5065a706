"""A worker that something more urgent interrupts as often as it can."""

from collections import Counter

from grader.sandbox.process import Sandbox
from judge.judging import slices
from judge.judging.long_jobs import slicer
from judge.judging.queue import leases
from judge.judging.worker.runner import Runner


class Interrupted:
    """Counts the sandbox's runs, and the claims of each kind of job."""

    def __init__(self, slot, monkeypatch):
        self.slot, self.monkeypatch = slot, monkeypatch
        self.runs, self.claims = 0, Counter()
        run = Sandbox.run

        def counted(*arguments, **named):
            self.runs += 1
            return run(*arguments, **named)

        monkeypatch.setattr(Sandbox, "run", counted)

    def claim_once(self):
        with self.monkeypatch.context() as patch:
            take = leases.take
            patch.setattr(slices, "SLICE_S", 0.000_001)
            patch.setattr(slicer, "CATCH_UP_FACTOR", 0)
            patch.setattr(slicer, "PROGRESS_INTERVAL_S", 0)
            patch.setattr(slicer.Slicer, "is_outranked", lambda slicer: True)
            patch.setattr(leases, "is_any_waiting", lambda: True)
            patch.setattr(leases, "take", lambda job: self.claims.update([job.kind]) or take(job))
            # Closing sandboxes between slices would only slow the tests down.
            patch.setattr(self.slot, "close", lambda keep: None)
            return Runner(self.slot, ["python"]).run_next()

    def work_off(self):
        while self.claim_once():
            assert self.claims.total() < 2000, "a job makes no progress"
