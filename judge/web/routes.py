from django.urls import path

from judge.web.views import (
    accepted,
    changes,
    comparing,
    explaining,
    home,
    live,
    people,
    problems,
    site,
    solving,
    status,
    submissions,
    tracks,
)

urlpatterns = [
    path("", home.home, name="home"),
    path("healthz", site.healthz),
    path("grading/", site.grading, name="grading"),
    path("problems/", problems.problem_list, name="problems"),
    path("problems/<slug:slug>/", solving.problem, name="problem"),
    *(
        path(
            f"problems/<slug:slug>/{pane}/", solving.problem, {"pane": pane}, name=f"problem_{pane}"
        )
        for pane in ("editorial", "solutions", "submissions")
    ),
    path("problems/<slug:slug>/editorial/<str:name>", problems.asset, {"folder": "solution"}),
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
    path("submissions/<int:submission_id>/accepted/", accepted.accepted, name="accepted"),
    path(
        "submissions/<int:submission_id>/<slug:part>.txt",
        submissions.failed_test_file,
        name="failed_test_file",
    ),
    path("submissions/<int:submission_id>/try", explaining.try_submission, name="try_submission"),
    path("submissions/<int:submission_id>/why/", explaining.explanations, name="explanations"),
    path(
        "submissions/<int:submission_id>/why/events",
        live.explanation_events,
        name="explanation_events",
    ),
    path(
        "submissions/<int:submission_id>/why/<slug:part>.txt",
        explaining.smallest_file,
        name="smallest_file",
    ),
    path("runs/<int:run_id>/try", explaining.try_run, name="try_run"),
    path("runs/<int:run_id>/steps/", explaining.trace, name="trace"),
    path("submissions/compare/", comparing.compare, name="compare"),
    path("runs/<int:run_id>/events", live.run_events, name="run_events"),
    path("runs/<int:run_id>/<slug:test>/<slug:part>.txt", submissions.run_file, name="run_file"),
    path("preferences/tags/", problems.set_tag_hiding, name="set_tag_hiding"),
    path("tracks/", tracks.track_list, name="tracks"),
    path("tracks/new", tracks.edit, name="new_track"),
    path("tracks/<slug:slug>/", tracks.track, name="track"),
    path("tracks/<slug:slug>/edit/", tracks.edit, name="edit_track"),
    path("changes/", changes.change_list, name="changes"),
    path("changes/<int:change_id>/undo", changes.take_back, name="undo"),
    path("notices/", changes.notice_list, name="notices"),
    path("notices/dismiss", changes.dismiss, name="dismiss_notices"),
    path("leaderboard/", people.leaderboard, name="leaderboard"),
    path("users/<path:name>/", people.profile, name="profile"),
    path("status/", status.status_page, name="status"),
    path("metrics", status.metrics),
]
