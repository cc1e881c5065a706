from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.urls import include, path

from judge.api.routes import api

urlpatterns = [
    path("api/v1/", api.urls),
    # Its own sign-in page would have no limit on guesses.
    path("admin/login/", secure_admin_login(admin.site.login)),
    path("admin/", admin.site.urls),
    path("workbench/", include("judge.web.workbench.routes")),
    path("contests/", include("judge.web.contests.routes")),
    path("classes/", include("judge.web.classes.routes")),
    path("", include("judge.web.accounts.routes")),
    path("", include("judge.web.routes")),
]
handler400 = "judge.web.bad_requests.bad_request"
handler429 = "judge.web.accounts.signing_in.too_many"
