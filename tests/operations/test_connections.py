from concurrent.futures import ThreadPoolExecutor

from tests.support.postgres import private_postgres
from tests.support.site import BARE_MACHINE, Site, library_solution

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
