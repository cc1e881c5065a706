"""A worker process: one Celery consumer, one slot, and a heartbeat."""

import itertools
import logging
import os
import secrets
import socket
import threading
import time
from contextlib import suppress
from datetime import timedelta
from typing import cast

from celery.exceptions import WorkerTerminate
from celery.worker.consumer import Consumer
from django.conf import settings
from django.db import Error as DatabaseError
from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from django.db.models.functions import Now
from kombu import Connection
from kombu.asynchronous.timer import Timer
from kombu.exceptions import OperationalError

from grader.sandbox.errors import SandboxError
from grader.sandbox.launch import Host
from grader.sandbox.libraries import Library, libraries_for
from grader.slot import Slot
from judge.celery import app
from judge.infra.rush import MAX_PAUSE_S, MIN_WORK_S, crowding
from judge.infra.stopping import interrupted_by, stop_signals
from judge.judging.models import LEASE, Worker
from judge.judging.queue import leases
from judge.judging.tasks import wake_a_worker, woken
from judge.judging.worker import runner
from judge.judging.worker.languages import Languages

logger = logging.getLogger(__name__)

HEARTBEAT_S, TICKS_A_BEAT = 2, 8
BEATS_OF_GRACE = 2
POLL_WITHOUT_BROKER_S = 0.25
# PostgreSQL then ends the session, so that a worker which hangs keeps nothing locked.
STALLED_TRANSACTION_S = 30
FORGET_AFTER = timedelta(days=1)


class WorkerProcess:
    def __init__(self, slot: Slot, lends_core: bool) -> None:
        self.slot = slot
        self.lends_core = lends_core
        self.name = f"{os.getpid()}-{secrets.token_hex(2)}@{socket.gethostname()}"
        self.languages = Languages(slot)
        self.runner = runner.Runner(slot, self.languages.tested)
        self.stopping = threading.Event()
        self.has_registered = False
        self.works_until = 0.0
        self.beats_until_sweep = 0
        self.token_seen, self.ticks_held = "", 0

    def work(self, **signal_details: object) -> None:
        """Does jobs until none is left. A message only says to look, so extra ones are harmless."""
        try:
            while True:
                self.wait_for_core()
                self.slot.set_libraries(self.installed_libraries())
                if not self.runner.run_next():
                    break
        except DatabaseError as error:
            # With the lease no longer renewed, the sweep gives the job out again.
            logger.warning("the database failed: %s", error)
            connection.close()

    def work_if_any(self) -> None:
        with suppress(DatabaseError):
            if not leases.is_any_waiting():
                return
        self.work()

    def wait_for_core(self) -> None:
        """Waits while this worker's core is lent to the web process."""
        if self.lends_core and crowding.left_s() and time.monotonic() > self.works_until:
            wake_a_worker()  # In place of the message that this one took.
            resumes_at = time.monotonic() + MAX_PAUSE_S
            while left_s := crowding.left_s():
                time.sleep(left_s)
                if time.monotonic() > resumes_at:
                    self.works_until = time.monotonic() + MIN_WORK_S
                    break

    def installed_libraries(self) -> tuple[Library, ...]:
        """An admin may add or remove one at any time."""
        try:
            return libraries_for(self.slot.host.interpreter, settings.CAIRN.libraries_folder)
        except SandboxError as error:
            logger.warning("%s", error)
            return self.slot.host.libraries

    def sign_of_life(self) -> dict[str, object]:
        described = [vars(each).copy() for each in self.installed_libraries()]
        for each in described:
            del each["paths"]
        return {"seen_at": Now(), "libraries": described, "languages": self.languages.offered}

    def beat(self) -> None:
        if not Worker.objects.alive().filter(name=self.name).update(**self.sign_of_life()):
            self.register()
        if job := self.runner.held:
            leases.renew(job)
        if self.beats_until_sweep:
            self.beats_until_sweep -= 1
        else:
            runner.sweep()
        # Makes up for a lost message, and finds retries that have come due.
        is_needed = not self.runner.held and leases.is_any_waiting()
        if is_needed and leases.claimable(self.languages.tested, self.runner.modules).exists():
            wake_a_worker()

    def show_lasting_job(self) -> None:
        """Most jobs end before anyone could see them run, so only the others cost a write."""
        if job := self.runner.held:
            self.ticks_held = self.ticks_held + 1 if job.token == self.token_seen else 1
            self.token_seen = job.token
            if self.ticks_held == 2:
                runner.HANDLERS[job.kind].show_running(job)

    def register(self) -> None:
        if self.has_registered:
            # It looked dead and is not, so the clock has jumped or the database was away.
            # Other workers' leases then look expired too, until their next beat.
            self.beats_until_sweep = BEATS_OF_GRACE
        Worker.objects.filter(seen_at__lt=Now() - FORGET_AFTER).delete()
        # Workers last seen in the future would otherwise come alive when the clock caught up.
        Worker.objects.filter(seen_at__gte=Now() + LEASE).update(seen_at=Now() - LEASE)
        if not Worker.objects.filter(name=self.name).update(**self.sign_of_life()):
            layers = list(self.slot.host.layers)
            Worker.objects.create(name=self.name, layers=layers, **self.sign_of_life())
        self.has_registered = True

    def keep_beating(self) -> None:
        for tick in itertools.count():
            try:
                if tick % TICKS_A_BEAT == 0:
                    self.beat()
                self.show_lasting_job()
            except Exception as error:
                logger.warning("the heartbeat failed: %s", error)
                connection.close()
            if self.stopping.wait(HEARTBEAT_S / TICKS_A_BEAT):
                break
        connection.close()

    def connect_to_broker(self, broker: Connection) -> Connection:
        """Waits for the broker to answer, and meanwhile polls the database for jobs."""
        for attempt in itertools.count():
            try:
                broker.ensure_connection(max_retries=0)
                break
            except OperationalError as error:
                if attempt == 0:
                    logger.warning("the broker is down, so the database is polled: %s", error)
            self.work()
            time.sleep(POLL_WITHOUT_BROKER_S)
        return broker

    def run(self) -> None:
        woken.connect(self.work)
        worker = self

        class PatientConsumer(Consumer):
            def ensure_connected(self, conn: Connection) -> Connection:
                return worker.connect_to_broker(conn)

        # Solo: the process is the slot, and has no pool whose children could be lost.
        consumer = app.WorkController(
            hostname=self.name,
            consumer_cls=PatientConsumer,
            pool_cls="solo",
            concurrency=1,
            without_gossip=True,
            without_mingle=True,
            without_heartbeat=True,
        )
        if settings.CAIRN.redis_url:
            # In the consumer's own thread, in case its connection is dead and does not know it.
            cast("Timer", consumer.timer).call_repeatedly(HEARTBEAT_S, self.work_if_any)
        heartbeat = threading.Thread(target=self.keep_beating, daemon=True)
        heartbeat.start()
        self_tests = threading.Thread(target=self.languages.test_the_rest, args=[self.stopping])
        self_tests.start()
        try:
            with interrupted_by(stop_signals(), lambda number: WorkerTerminate()):
                consumer.start()
        except WorkerTerminate:
            pass
        finally:
            self.stopping.set()
            heartbeat.join(HEARTBEAT_S)
            self.leave()
            self_tests.join()

    def leave(self) -> None:
        # The signal may have cut a transaction short.
        connection.close()
        runner.let_go()
        with suppress(DatabaseError):
            if job := self.runner.held:
                runner.hand_back(job)
            Worker.objects.filter(name=self.name).delete()


def limit_stalls(connection: BaseDatabaseWrapper, **details: object) -> None:
    if connection.vendor == "postgresql":
        connection.cursor().execute(
            f"SET idle_in_transaction_session_timeout = '{STALLED_TRANSACTION_S}s'"
        )


def run_worker(host: Host, lends_core: bool) -> None:
    connection.close()
    connection_created.connect(limit_stalls)
    with Slot(host, settings.PROGRAM_CACHE) as slot:
        WorkerProcess(slot, lends_core).run()
