from allauth.account import views as allauth
from django.urls import path
from django.views.generic import RedirectView

from judge.web.views import joining, live, problems, site, solving, submissions

urlpatterns = [
    path("", RedirectView.as_view(pattern_name="problems"), name="home"),
    path("healthz", site.healthz),
    path("grading/", site.grading, name="grading"),
    path("problems/", problems.problem_list, name="problems"),
    path("problems/<slug:slug>/", solving.problem, name="problem"),
    path("problems/<slug:slug>/pictures/<str:name>", problems.asset, {"folder": "statement"}),
    path(
        "problems/<slug:slug>/attachments/<str:name>",
        problems.asset,
        {"folder": "attachments"},
        name="attachment",
    ),
    path("editor/file/", solving.read_file, name="read_file"),
    path("submissions/", submissions.submission_list, name="submissions"),
    path("submissions/<int:submission_id>/", submissions.submission, name="submission"),
    path("submissions/<int:submission_id>/events", live.events, name="submission_events"),
    path("setup/<str:token>/", joining.first_admin, name="setup"),
    # Only these of allauth's pages: the others need mail.
    path("accounts/signup/", joining.SignUp.as_view(), name="account_signup"),
    path("accounts/login/", allauth.login, name="account_login"),
    path("accounts/logout/", allauth.logout, name="account_logout"),
    path("accounts/inactive/", allauth.account_inactive, name="account_inactive"),
    path("accounts/password/change/", allauth.password_change, name="account_change_password"),
    path("accounts/password/set/", allauth.password_set, name="account_set_password"),
]
