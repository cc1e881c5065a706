import os
import resource
import signal
from concurrent.futures import ThreadPoolExecutor

from tests.support import needs
from tests.support.postgres import private_postgres
from tests.support.processes import descendants, status_of
from tests.support.site import BARE_MACHINE, LAUNCHER, Site, library_solution

RIGHT = library_solution("stones")


def test_on_postgresql_a_burst_needs_no_more_connections_than_there_are(tmp_path):
    with (
        private_postgres(max_connections=25) as server,
        Site(
            tmp_path, DATABASE_URL=server.url, CAIRN_ALLOWED_HOSTS="judge.test", **BARE_MACHINE
        ) as site,
        ThreadPoolExecutor(60) as crowd,
    ):
        token = site.ready().token("bot", "--create", "--admin")

        def verdict_of(source):
            return site.state(token, site.submit(token, source)).get("verdict")

        verdicts = list(crowd.map(verdict_of, [RIGHT, *["print('\\0')"] * 59]))
        assert verdicts == ["AC", *["WA"] * 59]
        assert "Traceback" not in site.log and not (site.data / "cairn.sqlite3").exists()


def test_several_web_processes_share_the_rate_limits_and_have_descriptors_to_spare(tmp_path):
    command = [needs.program("prlimit"), "--nofile=1024:5000", *LAUNCHER]
    settings = {"CAIRN_WEB_PROCESSES": "2", "CAIRN_WORKERS": "1", **BARE_MACHINE}
    headers = {"Cookie": f"cairn_csrf={'c' * 32}", "X-CSRFToken": "c" * 32}
    with Site(tmp_path, command=command, **settings) as site:
        site.ready()
        web = [x for x in descendants(site.process.pid) if status_of(x).get("Name") == "cairn-web"]
        statuses = []
        for number in range(11):
            # The other one must then answer.
            os.kill(stopped := web[number % 2], signal.SIGSTOP)
            try:
                statuses.append(
                    site.request("/accounts/login/", b"login=a&password=b", None, headers)[0]
                )
            finally:
                os.kill(stopped, signal.SIGCONT)
        assert statuses == [200] * 10 + [429]
        assert [resource.prlimit(each, resource.RLIMIT_NOFILE)[0] for each in web] == [5000, 5000]
