from django.urls import path

from judge.web.contests import news, organising, pages, scoreboards

app_name = "contests"
urlpatterns = [
    path("", pages.contest_list, name="list"),
    # With no closing slash, so that no contest's address is taken.
    path("new", organising.edit, name="new"),
    path("join", pages.find_by_code, name="find"),
    path("<slug:slug>/", pages.overview, name="contest"),
    path("<slug:slug>/join", pages.join, name="join"),
    path("<slug:slug>/banner", pages.banner, name="banner"),
    path("<slug:slug>/events", news.events, name="events"),
    path("<slug:slug>/messages/", news.message_list, name="messages"),
    path("<slug:slug>/messages/dismiss", news.dismiss, name="dismiss"),
    path("<slug:slug>/scoreboard/", scoreboards.scoreboard, name="scoreboard"),
    path("<slug:slug>/unfreeze", scoreboards.unfreeze, name="unfreeze"),
    path("<slug:slug>/submissions/", pages.submission_list, name="attempts"),
    path("<slug:slug>/similarity/", organising.similarity, name="similarity"),
    path("<slug:slug>/edit/", organising.edit, name="edit"),
    path("<slug:slug>/delete", organising.delete, name="delete"),
    path("<slug:slug>/publish", organising.publish_problems, name="publish"),
]
