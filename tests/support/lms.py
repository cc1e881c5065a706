"""An LMS on loopback. lti1p3platform signs its launches and checks all that the site sends it."""

import functools
import json
import threading
from contextlib import contextmanager
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

from jwcrypto.jwk import JWK
from lti1p3platform.ltiplatform import LTI1P3PlatformConfAbstract
from lti1p3platform.membership import Context
from lti1p3platform.message_launch import LTIAdvantageMessageLaunchAbstract
from lti1p3platform.oidc_login import OIDCLoginAbstract
from lti1p3platform.registration import Registration
from lti1p3platform.request import Request
from lti1p3platform.score import UpdateScoreStatus
from lti1p3platform.service_connector import AssignmentsGradesService, NamesRoleProvisioningService

ROLE = "http://purl.imsglobal.org/vocab/lis/v2/membership#"
LEARNER, INSTRUCTOR = ROLE + "Learner", ROLE + "Instructor"
SILENCE = object()


@functools.cache
def key_pair(name):
    key = JWK.generate(kty="RSA", size=2048)
    return key.export_to_pem(True, None).decode(), key.export_to_pem().decode()


class Settings(LTI1P3PlatformConfAbstract):
    def init_platform_config(self, registration):
        self._registration = registration

    def get_registration_by_params(self):
        return self._registration


class Incoming(Request):
    def build_metadata(self, request):
        return request


class Login(OIDCLoginAbstract):
    def set_lti_message_hint(self):
        self._lti_message_hint = "hint"

    def get_redirect(self, url):
        return url


class Launch(LTIAdvantageMessageLaunchAbstract):
    def render_launch_form(self, launch_data):
        return launch_data


class Gradebook(AssignmentsGradesService):
    find_lineitem = update_lineitem = delete_lineitem = get_results = None

    def find_lineitems(self):
        return {"content": self.lms.columns, "has_next": False}

    def create_lineitem(self, creation_data):
        address = f"{self.lms.url}/columns/{len(self.lms.columns)}"
        self.lms.columns.append(creation_data | {"id": address})
        return self.lms.columns[-1]

    def update_score(self, line_item_id, score):
        if score["userId"] in self.lms.gone:
            return UpdateScoreStatus.NOTAPPLIED
        self.lms.scores.append((score["userId"], score["scoreGiven"], score["scoreMaximum"]))
        return UpdateScoreStatus.SUCCESS


class Roster(NamesRoleProvisioningService):
    def get_member_data_page(self):
        return {"content": self.lms.members, "has_next": False}

    def get_context_by_id(self):
        return Context(id="course-1", label="P1", title="Programming 1")


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        lms, address = self.server.lms, urlsplit(self.path)
        body = self.rfile.read(int(self.headers["Content-Length"] or 0)).decode()
        if (fault := lms.faults.get(address.path.rpartition("/")[2])) is SILENCE:
            self.rfile.read(1)  # Until the site gives up.
            return
        status, content = (fault, "") if fault else lms.answer(self, address, body)
        is_page = isinstance(content, str)
        self.send_response(status)
        self.send_header("Content-Type", "text/html" if is_page else "application/json")
        self.end_headers()
        self.wfile.write((content if is_page else json.dumps(content)).encode())

    do_POST = do_GET

    def log_message(self, *details):
        pass


class Lms:
    def __init__(self, url, site_url, site_keys):
        self.url, self.columns, self.scores, self.members, self.links = url, [], [], [], []
        # By the last part of an address, a status or SILENCE to answer with.
        self.faults, self.gone, self.visitor = {}, set(), {}
        private, public = key_pair("own")
        self.registration = own = Registration()
        own.set_iss(url).set_client_id("cairn").set_deployment_id("1").set_tool_key_set(site_keys)
        own.set_platform_private_key(private).set_platform_public_key(public)
        own.set_oidc_login_url(f"{site_url}/lti/login").set_launch_url(f"{site_url}/lti/launch")
        own.set_deeplink_launch_url(f"{site_url}/lti/launch")
        self.settings = Settings(registration=own)
        self.details = {
            "name": "The LMS",
            "issuer": url,
            "client_id": "cairn",
            "deployments": "1",
            **{f"{each}_url": f"{url}/{each}" for each in ("login", "token", "keys")},
        }

    def login_address(self):
        login = Login(None, self.settings)
        login.set_lti_message_hint()
        return login.initiate_login("someone")

    def launch_for(self, query, subject, role=LEARNER, name="", email="", link=None, **more):
        """The fields that the browser posts to the site. `link` is "choose", or a content item."""
        launch = Launch(Incoming({"get_data": dict(parse_qsl(query))}), self.settings)
        launch.set_user_data(subject, [role], name or subject.title(), email)
        launch.set_launch_context_claim("course-1", context_title="Programming 1")
        launch.set_resource_link_claim("link-1")
        launch.set_nrps(f"{self.url}/members").set_ags(f"{self.url}/columns")
        if link == "choose":
            launch.set_dl(f"{self.url}/return")
        elif link:
            launch.set_custom_parameters_claim(link["custom"])
        launch.set_id_token_expiration(more.pop("life_s", 300)).set_extra_claims(more)
        return launch.lti_launch()

    def answer(self, handler, address, body):
        form = dict(parse_qsl(body))
        match address.path:
            case "/keys":
                return 200, self.settings.get_jwks()
            case "/token":
                return 200, self.settings.get_access_token(form)
            case "/return":
                self.links += self.settings.validate_deeplinking_resp(form)
                return 200, "<h1>Linked</h1>"
            case "/course":
                return 200, f'<iframe title="Tool" src="{escape(self.login_address())}"></iframe>'
            case "/login":
                fields = self.launch_for(address.query, **self.visitor)
                action = fields.pop("launch_url")
                inputs = "".join(f'<input name="{k}" value="{v}">' for k, v in fields.items())
                return 200, f'<form method="post" action="{action}">{inputs}<button>Go</button>'
            case "/favicon.ico":
                return 404, ""
        sent = {"method": handler.command, "headers": handler.headers, "get_data": {}}
        request = Incoming(sent | {"json": json.loads(body or "null")})
        kind = Roster if address.path == "/members" else Gradebook
        service = kind(request, self.settings, self.url + address.path)
        service.lms = self
        if kind is Roster:
            reply = service.handle_resp(service.handle_get_members)
        elif address.path.endswith("/scores"):
            reply = service.handle_resp(service.handle_update_score, line_item_id=address.path)
        elif body:
            reply = service.handle_resp(service.handle_create_lineitem)
        else:
            return 200, service.handle_get_lineitems().result["content"]
        return reply.code, reply.result


@contextmanager
def running_lms(site_url, site_keys, host="127.0.0.1"):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.lms = Lms(f"http://{host}:{server.server_port}", site_url, site_keys)
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield server.lms
        finally:
            server.shutdown()
