from django.urls import path

from judge.web.submissions import accepted, comparison, streams, views

SUBMISSION, RUN = "submissions/<int:submission_id>/", "runs/<int:run_id>/"

urlpatterns = [
    path("submissions/", views.submission_list, name="submissions"),
    path("submissions/compare/", comparison.compare, name="compare"),
    path(SUBMISSION, views.submission, name="submission"),
    path(SUBMISSION + "events", streams.events, name="submission_events"),
    path(SUBMISSION + "accepted/", accepted.accepted, name="accepted"),
    path(SUBMISSION + "<slug:part>.txt", views.failed_test_file, name="failed_test_file"),
    path(RUN + "events", streams.run_events, name="run_events"),
    path(RUN + "<slug:test>/<slug:part>.txt", views.run_file, name="run_file"),
]
