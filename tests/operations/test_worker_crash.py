"""A long job outlives its worker, and another process goes on from its last slice."""

import signal
import time

from tests.support import database
from tests.support.faults import send
from tests.support.processes import descendants, status_of, wait_until
from tests.support.site import Site

TESTS = 12
# Each input says when it was made.
PACKAGE = {
    "problem.yaml": "name: Moments\n",
    ".timelimit": "1",
    "submissions/accepted/a.py": "print(len(input()))\n",
    "generators/now.py": "import time\ntime.sleep(0.3)\nprint('made at', time.time())\n",
    "generators/generators.yaml": "data:\n  secret:\n    data:\n"
    + "".join(f"      t{number:02}: now.py {number}\n" for number in range(TESTS)),
}


def test_an_import_keeps_the_tests_that_it_had_generated(tmp_path):
    with Site(tmp_path, CAIRN_WORKERS="1") as site:
        token = site.ready().token("author", "--create", "--admin")
        address = f"/api/v1/imports/{site.start_import(token, 'moments', PACKAGE)[1]['id']}"
        third = "SELECT id FROM judging_checkpoint LIMIT 1 OFFSET 2"
        wait_until(lambda: database.execute(site.data, third), "three slices were stored")
        own = descendants(site.process.pid)
        send(signal.SIGKILL, [pid for pid in own if "worker" in status_of(pid).get("Name", "")])
        killed_at = time.time()
        wait_until(lambda: site.request(address, token=token)[1]["is_done"], "it was imported")
        [entry] = site.request(address, token=token)[1]["entries"]
    texts = (each.read_bytes() for each in site.data.glob("files/*/??/*"))
    moments = [float(text.split()[-1]) for text in texts if text.startswith(b"made at ")]
    assert (entry["status"], len(moments)) == ("published", TESTS), entry
    assert 2 <= sum(each < killed_at for each in moments) < TESTS
