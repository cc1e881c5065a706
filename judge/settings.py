"""Django's settings. What an operator may set is in judge/infra/config.py."""

from logging import LogRecord
from pathlib import Path
from urllib.parse import urlsplit

from csp.constants import NONE, SELF, UNSAFE_INLINE

from judge.infra import config, data_folder

PACKAGE = Path(__file__).resolve().parent
CAIRN = config.read_config()
data_folder.make_data_folder(CAIRN.data)

SECRET_KEY = data_folder.secret_key(CAIRN.data)
DEBUG = False
ALLOWED_HOSTS = CAIRN.allowed_hosts
ROOT_URLCONF = "judge.urls"
DATABASES = {"default": CAIRN.database}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
TIME_ZONE = "UTC"
USE_I18N = False

INSTALLED_APPS = [
    "judge.web",
    "judge.judging",
    "judge.lms",
    "judge.standings",
    "judge.marking",
    "judge.submissions",
    "judge.classes.exams",
    "judge.classes.rosters",
    "judge.classes",
    "judge.contests",
    "judge.changes",
    "judge.accounts",
    "problems",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "allauth.socialaccount",
    "allauth.socialaccount.providers.openid_connect",
    "django_ace",
    "django_htmx",
    "ninja",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "judge.api.middleware.JsonErrors",
    "judge.web.server.outages.Outages",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    # Before MessageMiddleware, whose cookie is a part of the response that Repeats sends again.
    "judge.web.saving.repeats.Repeats",
    "django.contrib.messages.middleware.MessageMiddleware",
    "judge.web.saving.rescue.Rescue",
    "judge.web.saving.confirmation.Confirmations",
    "django_htmx.middleware.HtmxMiddleware",
    "judge.web.exams.gate.Gate",
    "allauth.account.middleware.AccountMiddleware",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # Inside the package in a wheel, beside it in a checkout.
        "DIRS": [(PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent) / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]

# Files

if CAIRN.files.startswith("s3://"):
    bucket, _, prefix = CAIRN.files.removeprefix("s3://").partition("/")
    backend, place = (
        "problems.storage.s3.BucketStorage",
        {"bucket_name": bucket, "location": prefix.strip("/")},
    )
else:
    folder = data_folder.unguessable_folder(Path(CAIRN.files or CAIRN.data, "files"))
    backend, place = "problems.storage.store.FolderStorage", {"location": str(folder)}
STORAGES = {
    "default": {"BACKEND": backend, "OPTIONS": place},
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
FILE_CACHE = data_folder.unguessable_folder(CAIRN.data / "cache" / "files")
PROGRAM_CACHE = CAIRN.data / "cache" / "programs"
STATIC_URL = "/static/"
# Served from where they are installed, so there is nothing to collect.
SERVESTATIC_USE_FINDERS = True
SERVESTATIC_USE_MANIFEST = False
# Far above the limit on source, so that the form can say what is wrong and keep the text.
DATA_UPLOAD_MAX_MEMORY_SIZE = 16 << 20
# A roster's preview has up to two boxes to tick for each of 5,000 students.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 12_000
# Each is an open file while the request lasts. More come in a zip.
DATA_UPLOAD_MAX_NUMBER_FILES = 500

# Accounts

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "UserAttributeSimilarity")
] + [{"NAME": "judge.accounts.passwords.EndsOtherAccess"}]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
ACCOUNT_ADAPTER = "judge.accounts.adapter.AccountAdapter"
ACCOUNT_SIGNUP_FIELDS = ["username*", *["email"] * bool(CAIRN.mail), "password1*", "password2*"]
ACCOUNT_EMAIL_VERIFICATION = "optional" if CAIRN.mail else "none"
ACCOUNT_EMAIL_SUBJECT_PREFIX = "[Cairn] "
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_CHANGE_EMAIL = True
# Whoever sets the address can set the password.
ACCOUNT_REAUTHENTICATION_REQUIRED = True
ACCOUNT_REAUTHENTICATION_METHODS = ["password", "mfa"]
globals().update(CAIRN.mail)
ACCOUNT_SESSION_REMEMBER = True
WRONG_PASSWORDS_WINDOW_S = 300
# A whole class may be behind one address.
ACCOUNT_RATE_LIMITS = {
    "signup": "200/m/ip",
    "login": "600/m/ip",
    "login_failed": f"200/m/ip,10/{WRONG_PASSWORDS_WINDOW_S}s/key",
    "reset_password": "60/m/ip,3/m/key",
    "reset_password_from_key": "200/m/ip",
}
# The cache holds the rate limits' counts, for all web processes. It would forget some beyond its
# default of 300 entries.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "accounts_ratecount",
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    }
}
MFA_TOTP_ISSUER = "Cairn"
MFA_TOTP_TOLERANCE = 1
MFA_ALLOW_UNVERIFIED_EMAIL = True
SOCIALACCOUNT_ADAPTER = "judge.accounts.provider.ProviderAdapter"
SOCIALACCOUNT_PROVIDERS = {"openid_connect": {"APPS": [CAIRN.oidc] if CAIRN.oidc else []}}
SOCIALACCOUNT_QUERY_EMAIL = bool(CAIRN.mail)
# A username is public, so its owner chooses it.
SOCIALACCOUNT_AUTO_SIGNUP = False

# Browsers

# Cookies ignore the port, so other sites on the same host would share Django's default names.
SESSION_COOKIE_NAME = "cairn_session"
CSRF_COOKIE_NAME = "cairn_csrf"
CSRF_FAILURE_VIEW = "judge.web.saving.rescue.csrf_failure"
# Browsers ignore it over plain HTTP, and say so in the console on every page.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if CAIRN.url.startswith("https://") else None
# Monitors ask the web process itself, over plain HTTP and by any name.
MONITOR_PATHS = ("/healthz", "/metrics")
if CAIRN.url.startswith("https://"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = urlsplit(CAIRN.url).netloc
    SECURE_REDIRECT_EXEMPT = [f"^{path[1:]}$" for path in MONITOR_PATHS]
    SECURE_HSTS_SECONDS = 30 * 86_400
    # These ask for includeSubDomains and preload, which would bind hosts that are not ours.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
CSRF_TRUSTED_ORIGINS = [CAIRN.url] if CAIRN.url else []
provider_origins = []
if CAIRN.oidc:
    # Browsers hold a form's redirects to the policy too, and a provider may lead to other hosts.
    issuer = urlsplit(CAIRN.oidc["settings"]["server_url"])
    provider_origins = ["https:", f"{issuer.scheme}://{issuer.netloc}"]
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        # Formulas and the editor lay themselves out with style attributes.
        "style-src-attr": [UNSAFE_INLINE],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF, *provider_origins],
        "frame-ancestors": [NONE],
    }
}


def is_worth_logging(record: LogRecord) -> bool:
    """Keeps /healthz out of the log unless it crashed: not being ready is no error."""
    request = getattr(record, "request", None)
    return bool(record.exc_info) or getattr(request, "path", "") != "/healthz"


LOGGING = {
    "version": 1,
    "filters": {
        "no_probes": {"()": "django.utils.log.CallbackFilter", "callback": is_worth_logging}
    },
    "disable_existing_loggers": False,
    "formatters": {
        "line": {"format": "%(asctime)s %(levelname)s %(message)s", "datefmt": "%Y-%m-%d %H:%M:%SZ"}
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "line"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "judge": {"level": "INFO"},
        "django": {"handlers": [], "level": "WARNING"},
        # Refused requests get a page that says why. Logging them would let anyone fill the log.
        "django.security": {"level": "CRITICAL"},
        "kombu": {"level": "ERROR"},
        "django.request": {"level": "ERROR", "filters": ["no_probes"]},
    },
}
