"""An OpenID Connect provider that vouches for whoever it is told to."""

import json
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

import jwt
from cryptography.hazmat.primitives.asymmetric import rsa

KEY = rsa.generate_private_key(65537, 2048)
SILENCE = object()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        address, base = urlsplit(self.path), self.server.url
        query = dict(parse_qsl(address.query))
        if address.path == "/authorize":
            self.server.nonce = {"nonce": query["nonce"]} if "nonce" in query else {}
            self.send_response(302)
            self.send_header(
                "Location",
                f"{query['redirect_uri']}?{urlencode({'code': 'c', 'state': query['state']})}",
            )
            return self.end_headers()
        endpoints = {
            "authorization_endpoint": "authorize",
            "token_endpoint": "token",
            "userinfo_endpoint": "me",
            "jwks_uri": "keys",
        }
        key = jwt.algorithms.RSAAlgorithm.to_jwk(KEY.public_key(), as_dict=True) | {"kid": "1"}
        replies = {
            "/.well-known/openid-configuration": {"issuer": base}
            | {name: f"{base}/{path}" for name, path in endpoints.items()},
            "/me": self.server.person,
            "/keys": {"keys": [key]},
        }
        return self.reply(replies.get(address.path, {}))

    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        claims = {
            "iss": self.server.url,
            "aud": "cairn",
            "iat": int(time.time()),
            "exp": int(time.time()) + 60,
        }
        token = jwt.encode(
            claims | self.server.person | self.server.nonce, KEY, "RS256", {"kid": "1"}
        )
        self.reply({"access_token": "a", "token_type": "Bearer", "id_token": token})

    def reply(self, body):
        sound = 200, json.dumps(body).encode()
        answer = self.server.faults.get(urlsplit(self.path).path, sound)
        if answer is SILENCE:
            self.rfile.read(1)  # Until the site gives up.
            return
        status, content = answer
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *details):
        pass


@contextmanager
def provider():
    """Set its `person` to the claims that it is to make.

    Its `faults` hold, by path, SILENCE or a status and a body to answer with instead.
    """
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.faults = {}
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
