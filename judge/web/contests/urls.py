from django.urls import path

from judge.web.contests import (
    booklet,
    desk,
    entrants,
    news,
    organiser,
    scoreboards,
    submissions,
    team,
    views,
)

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
    path("<slug:slug>/submissions/", submissions.submission_list, name="attempts"),
    path("<slug:slug>/submissions/<int:submission_id>/ignore/", submissions.ignore, name="ignore"),
    path("<slug:slug>/team/", team.own_team, name="team"),
    path("<slug:slug>/leave", team.leave, name="leave"),
    path("<slug:slug>/teams/", entrants.entrant_list, name="entrants"),
    path("<slug:slug>/teams.csv", entrants.team_file_of, name="team_file"),
    path("<slug:slug>/teams/<str:public_id>/", entrants.entrant_page, name="entrant"),
    path("<slug:slug>/sign-ins/", entrants.sign_ins, name="sign_ins"),
    path("<slug:slug>/desk/", desk.desk, name="desk"),
    path("<slug:slug>/results.csv", desk.results_csv, name="results_csv"),
    path("<slug:slug>/results.tsv", desk.results_tsv, name="results_tsv"),
    path("<slug:slug>/booklet/", booklet.booklet, name="booklet"),
    path("<slug:slug>/similarity/", organiser.similarity, name="similarity"),
    path("<slug:slug>/edit/", organiser.edit, name="edit"),
    path("<slug:slug>/delete", organiser.delete, name="delete"),
    path("<slug:slug>/publish", organiser.publish_problems, name="publish"),
]
