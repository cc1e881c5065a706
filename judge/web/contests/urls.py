from django.urls import path

from judge.web.contests import news, organiser, scoreboards, views

app_name = "contests"
urlpatterns = [
    path("", views.contest_list, name="list"),
    # With no closing slash, so that no contest's address is taken.
    path("new", organiser.edit, name="new"),
    path("join", views.find_by_code, name="find"),
    path("<slug:slug>/", views.overview, name="contest"),
    path("<slug:slug>/join", views.join, name="join"),
    path("<slug:slug>/banner", views.banner, name="banner"),
    path("<slug:slug>/events", news.events, name="events"),
    path("<slug:slug>/messages/", news.message_list, name="messages"),
    path("<slug:slug>/messages/dismiss", news.dismiss, name="dismiss"),
    path("<slug:slug>/scoreboard/", scoreboards.scoreboard, name="scoreboard"),
    path("<slug:slug>/unfreeze", scoreboards.unfreeze, name="unfreeze"),
    path("<slug:slug>/submissions/", views.submission_list, name="attempts"),
    path("<slug:slug>/similarity/", organiser.similarity, name="similarity"),
    path("<slug:slug>/edit/", organiser.edit, name="edit"),
    path("<slug:slug>/delete", organiser.delete, name="delete"),
    path("<slug:slug>/publish", organiser.publish_problems, name="publish"),
]
