import re
import urllib.parse
import urllib.request


class Visitor:
    """Someone who is signed in to a running site, with no browser."""

    def __init__(self, site, name, password):
        self.url = site.url
        self.opener = urllib.request.build_opener(
            urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor()
        )
        token = re.search(r'"csrfmiddlewaretoken" value="(\w+)"', self.get("/accounts/login/"))[1]
        form = {"login": name, "password": password, "csrfmiddlewaretoken": token}
        assert "Sign out" in self.get("/accounts/login/", urllib.parse.urlencode(form).encode())

    def get(self, path, body=None):
        with self.opener.open(self.url + path, body, timeout=60) as reply:
            return reply.read().decode()
