"""Real servers for a test, each on loopback or a Unix socket."""

import json
import os
import socket
import subprocess
from contextlib import contextmanager, suppress

import boto3
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError

from tests.support import needs
from tests.support.processes import wait_until

QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


def free_ports(count):
    sockets = [socket.create_server(("127.0.0.1", 0)) for _ in range(count)]
    ports = [each.getsockname()[1] for each in sockets]
    for each in sockets:
        each.close()
    return ports


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def running(command, port=None, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            if port:
                wait_until(
                    lambda: process.poll() is not None or is_listening(port),
                    f"{command[0]} listened",
                )
                assert process.poll() is None, command
            yield process
        finally:
            process.terminate()


@contextmanager
def private_redis(folder):
    """Yields its REDIS_URL."""
    [port] = free_ports(1)
    command = [needs.redis(), "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with running(command, port, cwd=folder, **QUIET):
        yield f"redis://127.0.0.1:{port}/0"


def certify(folder, name):
    """Writes NAME.key, and NAME.crt, which vouches for itself and is good for 127.0.0.1 only."""
    request = f"req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN={name}"
    request += f" -addext subjectAltName=IP:127.0.0.1 -keyout {name}.key -out {name}.crt"
    subprocess.run([needs.program("openssl"), *request.split()], cwd=folder, check=True, **QUIET)


@contextmanager
def private_bucket(folder):
    """Yields the settings by which a site keeps its files in it."""
    keys = {"accessKey": "cairn", "secretKey": "not-much-of-a-secret"}
    owner = {"name": "cairn", "credentials": [keys], "actions": ["Admin", "Read", "Write", "List"]}
    (folder / "s3.json").write_text(json.dumps({"identities": [owner]}))
    names = [
        f"{part}.port{kind}"
        for part in ("s3", "master", "volume", "filer")
        for kind in ("", ".grpc")
    ]
    ports = dict(zip(names, free_ports(len(names)), strict=True))
    command = [
        needs.program("weed"),
        "server",
        "-s3",
        "-s3.config=s3.json",
        "-dir=.",
        "-ip=127.0.0.1",
    ]
    command += [
        "-master.volumeSizeLimitMB=64",
        "-volume.max=40",
        "-master.telemetry=false",
        "-s3.port.iceberg=0",
    ]
    command += [f"-{name}={port}" for name, port in ports.items()]
    settings = {
        "CAIRN_FILES": "s3://cairn/site",
        "AWS_ENDPOINT_URL": f"http://127.0.0.1:{ports['s3.port']}",
        "AWS_ACCESS_KEY_ID": keys["accessKey"],
        "AWS_SECRET_ACCESS_KEY": keys["secretKey"],
        "AWS_DEFAULT_REGION": "us-east-1",
        "AWS_EC2_METADATA_DISABLED": "true",
        "no_proxy": "*",
    }
    client = boto3.client(
        "s3",
        region_name="us-east-1",
        endpoint_url=settings["AWS_ENDPOINT_URL"],
        aws_access_key_id=keys["accessKey"],
        aws_secret_access_key=keys["secretKey"],
        config=Config(proxies={}, retries={"max_attempts": 0}),
    )

    def is_ready():
        with suppress(BotoCoreError, ClientError):
            with suppress(ClientError):
                client.create_bucket(Bucket="cairn")
            return client.put_object(Bucket="cairn", Key="probe", Body=b"1")

    environment = {"PATH": os.environ["PATH"], "HOME": str(folder)}
    with running(command, ports["s3.port"], cwd=folder, env=environment, **QUIET) as server:
        try:
            wait_until(is_ready, "the bucket took a file")
            yield settings
        finally:
            server.kill()  # It would take ten seconds to say goodbye.
