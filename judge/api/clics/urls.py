from django.urls import path

from judge.api.clics import views

app_name = "clics"
urlpatterns = [
    path("", views.information),
    path("contests", views.contests),
    path("contests/", views.contests),
    path("contests/<slug:slug>", views.contest, name="contest"),
    path("contests/<slug:slug>/", views.contest),
    path("contests/<slug:slug>/access", views.access),
    path("contests/<slug:slug>/state", views.state),
    path("contests/<slug:slug>/scoreboard", views.scoreboard),
    path("contests/<slug:slug>/event-feed", views.event_feed),
    path("contests/<slug:slug>/submissions/<int:submission_id>/files", views.files),
    path("contests/<slug:slug>/<slug:name>", views.collection),
    path("contests/<slug:slug>/<slug:name>/<str:thing_id>", views.collection),
]
