from django.urls import path

from judge.web.explanations import views
from judge.web.submissions import streams
from judge.web.submissions.urls import RUN, SUBMISSION

urlpatterns = [
    path(SUBMISSION + "try", views.try_submission, name="try_submission"),
    path(SUBMISSION + "why/", views.explanations, name="explanations"),
    path(SUBMISSION + "why/events", streams.explanation_events, name="explanation_events"),
    path(SUBMISSION + "why/<slug:part>.txt", views.smallest_file, name="smallest_file"),
    path(RUN + "try", views.try_run, name="try_run"),
    path(RUN + "steps/", views.trace, name="trace"),
]
