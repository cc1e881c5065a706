from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.urls import include, path

from judge.api.urls import api

urlpatterns = [
    path("api/v1/", api.urls),
    path("api/clics/", include("judge.api.clics.urls")),
    path("kattis/", include("judge.api.kattis")),
    # The admin's own sign-in page would have no limit on guesses.
    path("admin/login/", secure_admin_login(admin.site.login)),
    path("admin/", admin.site.urls),
    path("workbench/", include("judge.web.workbench.urls")),
    path("contests/", include("judge.web.contests.urls")),
    path("classes/", include("judge.web.classes.urls")),
    path("classes/", include("judge.web.marking.urls")),
    path("", include("judge.web.exams.urls")),
    path("", include("judge.web.lms.urls")),
    path("", include("judge.web.accounts.urls")),
    path("", include("judge.web.home.urls")),
    path("", include("judge.web.problems.urls")),
    path("", include("judge.web.submissions.urls")),
    path("", include("judge.web.explanations.urls")),
    path("", include("judge.web.tracks.urls")),
    path("", include("judge.web.people.urls")),
    path("", include("judge.web.study.urls")),
    path("", include("judge.web.changes.urls")),
    path("", include("judge.web.status.urls")),
]
handler400 = "judge.web.server.bad_requests.bad_request"
handler429 = "judge.web.accounts.sign_in.too_many"
