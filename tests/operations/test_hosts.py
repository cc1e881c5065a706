"""The site as several processes that share nothing but their services."""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
from contextlib import ExitStack

import pytest

from tests.support import needs
from tests.support.modes import AS_ORDINARY_USER, Mode, open_folder, python_for
from tests.support.postgres import private_postgres
from tests.support.processes import wait_until
from tests.support.services import QUIET, free_ports, private_bucket, private_redis, running
from tests.support.site import CHECKOUT, LAUNCHER, Site, assert_refused, cairn, library_solution

RIGHT = library_solution("stones")
SLOW = f"import time\ntime.sleep(0.02)\n{RIGHT}"


def keep_both_busy(site, logs):
    token = site.ready().token("bot", "--create", "--admin")

    def have_both_graded():
        ids = [site.submit(token, source) for source in (SLOW, SLOW, "print('x' * 99999)")]
        assert [site.state(token, each)["verdict"] for each in ids] == ["AC", "AC", "WA"]
        return all(re.search(r"submission \d+: AC", each.read_text()) for each in logs)

    wait_until(have_both_graded, "each worker had graded one")
    assert "Traceback" not in site.log + "".join(each.read_text() for each in logs)


def test_two_workers_with_their_own_folders_share_a_bucket_and_it_is_backed_up(tmp_path):
    with ExitStack() as stack:
        shared = stack.enter_context(private_bucket(tmp_path))
        shared["DATABASE_URL"] = stack.enter_context(private_postgres()).url
        shared["REDIS_URL"] = stack.enter_context(private_redis(tmp_path))
        site = stack.enter_context(Site(tmp_path, subcommand="web", **shared))
        logs = [tmp_path / f"{name}.log" for name in "ab"]
        for log in logs:
            environment = os.environ | shared | {"CAIRN_DATA": str(tmp_path / log.stem)}
            output = stack.enter_context(log.open("w"))
            stack.enter_context(
                running([*LAUNCHER, "worker"], env=environment, stdout=output, stderr=output)
            )
        keep_both_busy(site, logs)
        assert site.request("/api/v1/problems/stones")[1]["samples"]
        assert all(any((tmp_path / name / "cache/files").glob("*/*/*")) for name in "ab")
        assert not list(tmp_path.glob("*/files"))

        forgetful = site.environment | {"CAIRN_FILES": "", "CAIRN_DATA": tmp_path / "c"}
        assert_refused(cairn("worker", **forgetful), "CAIRN_FILES")
        assert_refused(
            cairn("worker", **site.environment | {"AWS_SECRET_ACCESS_KEY": "wrong"}), "bucket"
        )
        assert cairn("backup", tmp_path / "site.zip", **site.environment).returncode == 0
    moved = {"CAIRN_DATA": tmp_path / "moved"}
    assert cairn("restore", tmp_path / "site.zip", **moved).returncode == 0
    assert cairn("export", "stones", tmp_path / "stones.zip", **moved).returncode == 0


@pytest.fixture
def image():
    """A folder with Cairn installed in it, which an ordinary user can read, as in the image."""
    python, folder = python_for(Mode()), open_folder()
    version = subprocess.check_output(
        [python, "-c", "import sys; print(sys.version_info[:2])"], text=True
    )
    if version.strip() != str(sys.version_info[:2]):
        pytest.skip(f"{python} is not the version that the tests' packages were built for")
    subprocess.run([python, "-m", "venv", "--without-pip", folder / "venv"], check=True)
    [packages] = (folder / "venv/lib").glob("*/site-packages")
    installed = f"{sysconfig.get_path('purelib')}/."
    if subprocess.call(["cp", "-al", installed, packages], **QUIET):
        subprocess.run(["cp", "-a", "--remove-destination", installed, packages], check=True)
    # The pins differ a little by Python's patch release.
    install = [
        "install",
        "--quiet",
        "--no-deps",
        "--require-hashes",
        "-r",
        CHECKOUT / "requirements/site.txt",
    ]
    subprocess.run(
        [sys.executable, "-m", "pip", "--python", folder / "venv/bin/python", *install], check=True
    )
    for name in ("judge", "problems", "grader", "templates"):
        shutil.copytree(
            CHECKOUT / name, packages / name, ignore=shutil.ignore_patterns("__pycache__")
        )
        subprocess.run(["chmod", "-R", "a+rX", packages / name], check=True)
    command = folder / "venv/bin/cairn"
    command.write_text(f"#!{folder}/venv/bin/python\nfrom judge.cli.main import main\nmain()\n")
    subprocess.run(
        ["chmod", "a+rx", command, *packages.parents[:3], packages, command.parent], check=True
    )
    yield folder
    shutil.rmtree(folder)


def composed(folder, **settings):
    """The services, as Compose reads them with these settings in .env."""
    shutil.copy(CHECKOUT / "docker-compose.yml", folder)
    (folder / ".env").write_text("".join(f"{name}='{value}'\n" for name, value in settings.items()))
    described = subprocess.check_output(
        [needs.program("docker-compose"), "config", "--format", "json"],
        cwd=folder,
        env={"PATH": os.environ["PATH"]},
    )
    return json.loads(described)["services"]


def test_the_compose_file_overrides_no_setting_in_dot_env(tmp_path):
    defaults = composed(tmp_path, POSTGRES_PASSWORD="secret")["web"]["environment"]
    assert {"DATABASE_URL", "PGPASSWORD", "REDIS_URL"} < set(defaults)
    own = {name: f"own://{name}?a=1&b=#" for name in (*defaults, "CAIRN_URL")}
    services = composed(tmp_path, **own)
    assert services["web"]["environment"] == services["worker"]["environment"] == own
    assert services["postgres"]["environment"]["POSTGRES_PASSWORD"] == own["POSTGRES_PASSWORD"]


def test_the_compose_files_commands_and_settings_work_without_privileges(tmp_path, image):
    """Only its host names, its ports and its volumes' paths are replaced."""
    services = composed(tmp_path, POSTGRES_PASSWORD="p@ss/w:rd", CAIRN_LIBRARY="starters")
    assert not {"ports", "container_name"} & set(services["worker"]), "it could not be scaled"
    web_port, postgres_port, redis_port = free_ports(3)
    stand_ins = {
        "postgres:5432": f"127.0.0.1:{postgres_port}",
        "redis:6379": f"127.0.0.1:{redis_port}",
        "8000": str(web_port),
    }

    def local(text):
        return re.sub("|".join(stand_ins), lambda found: stand_ins[found[0]], text)

    def environment_of(service, replica):
        mounts = {"/data": image / replica} | {
            each["target"]: image / each["source"] for each in service["volumes"]
        }
        given = {"CAIRN_DATA": "/data"} | service["environment"]
        paths = {"PATH": f"{image}/venv/bin:/usr/bin:/bin"}
        return {
            name: str(mounts.get(value) or local(value)) for name, value in given.items()
        } | paths

    def is_healthy(name):
        check = map(local, services[name]["healthcheck"]["test"][1:])
        return not subprocess.call(
            list(check), env=environment_of(services[name], "a"), **options, **QUIET
        )

    options = {"cwd": image, **AS_ORDINARY_USER}
    with ExitStack() as stack:
        own = services["postgres"]["environment"]
        server = stack.enter_context(
            private_postgres(port=postgres_port, password=own["POSTGRES_PASSWORD"])
        )
        server.new_database(own["POSTGRES_USER"])
        redis = [
            needs.redis(),
            *services["redis"]["command"][1:],
            "--bind",
            "127.0.0.1",
            "--port",
            str(redis_port),
        ]
        stack.enter_context(running(redis, redis_port, **options, **QUIET))
        logs = {}
        for name, replica in (("worker", "a"), ("worker", "b"), ("web", "web")):
            logs[replica] = tmp_path / f"{replica}.log"
            output = stack.enter_context(logs[replica].open("w"))
            command, environment = (
                list(map(local, services[name]["command"])),
                environment_of(services[name], replica),
            )
            port = web_port if name == "web" else None
            stack.enter_context(
                running(command, port, env=environment, stdout=output, stderr=output, **options)
            )
        site = Site.already_running(
            f"http://127.0.0.1:{web_port}", logs["web"], [image / "venv/bin/cairn"], environment
        )
        keep_both_busy(site, [logs["a"], logs["b"]])
        assert (is_healthy("web"), is_healthy("worker")) == (True, True)
