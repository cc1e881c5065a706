from django.urls import path

from judge.web.changes import views
from judge.web.explanations.views import explanations, smallest_file, trace, try_run, try_submission
from judge.web.home.views import home
from judge.web.people.views import leaderboard, profile
from judge.web.problems import catalog, editor
from judge.web.status import health
from judge.web.status.views import metrics, status_page
from judge.web.submissions import accepted, comparison, streams
from judge.web.submissions.views import failed_test_file, run_file, submission, submission_list
from judge.web.tracks.views import edit, track, track_list

urlpatterns = [
    path("", home, name="home"),
    path("healthz", health.healthz),
    path("grading/", health.grading, name="grading"),
    path("problems/", catalog.problem_list, name="problems"),
    path("problems/<slug:slug>/", editor.problem, name="problem"),
    *(
        path(
            f"problems/<slug:slug>/{pane}/", editor.problem, {"pane": pane}, name=f"problem_{pane}"
        )
        for pane in ("editorial", "solutions", "submissions")
    ),
    path("problems/<slug:slug>/editorial/<str:name>", catalog.asset, {"folder": "solution"}),
    path("problems/<slug:slug>/pictures/<str:name>", catalog.asset, {"folder": "statement"}),
    path(
        "problems/<slug:slug>/attachments/<str:name>",
        catalog.asset,
        {"folder": "attachments"},
        name="attachment",
    ),
    path("editor/file/", editor.read_file, name="read_file"),
    path("submissions/", submission_list, name="submissions"),
    path("submissions/<int:submission_id>/", submission, name="submission"),
    path("submissions/<int:submission_id>/events", streams.events, name="submission_events"),
    path("submissions/<int:submission_id>/accepted/", accepted.accepted, name="accepted"),
    path(
        "submissions/<int:submission_id>/<slug:part>.txt",
        failed_test_file,
        name="failed_test_file",
    ),
    path("submissions/<int:submission_id>/try", try_submission, name="try_submission"),
    path("submissions/<int:submission_id>/why/", explanations, name="explanations"),
    path(
        "submissions/<int:submission_id>/why/events",
        streams.explanation_events,
        name="explanation_events",
    ),
    path(
        "submissions/<int:submission_id>/why/<slug:part>.txt",
        smallest_file,
        name="smallest_file",
    ),
    path("runs/<int:run_id>/try", try_run, name="try_run"),
    path("runs/<int:run_id>/steps/", trace, name="trace"),
    path("submissions/compare/", comparison.compare, name="compare"),
    path("runs/<int:run_id>/events", streams.run_events, name="run_events"),
    path("runs/<int:run_id>/<slug:test>/<slug:part>.txt", run_file, name="run_file"),
    path("preferences/tags/", catalog.set_tag_hiding, name="set_tag_hiding"),
    path("tracks/", track_list, name="tracks"),
    path("tracks/new", edit, name="new_track"),
    path("tracks/<slug:slug>/", track, name="track"),
    path("tracks/<slug:slug>/edit/", edit, name="edit_track"),
    path("changes/", views.change_list, name="changes"),
    path("changes/<int:change_id>/undo", views.take_back, name="undo"),
    path("notices/", views.notice_list, name="notices"),
    path("notices/dismiss", views.dismiss, name="dismiss_notices"),
    path("leaderboard/", leaderboard, name="leaderboard"),
    path("users/<path:name>/", profile, name="profile"),
    path("status/", status_page, name="status"),
    path("metrics", metrics),
]
