from django.urls import path

from judge.web.marking import desk, mistakes, overview, threads

ASSIGNMENT = "assignments/<int:assignment_id>/"

app_name = "marking"
urlpatterns = [
    path(ASSIGNMENT + "marking/", overview.overview, name="overview"),
    path(ASSIGNMENT + "release", overview.release, name="release"),
    path(ASSIGNMENT + "marking/<int:problem_id>/<int:student_id>/", desk.desk, name="desk"),
    path(ASSIGNMENT + "work/<int:submission_id>/", threads.thread, name="thread"),
    path(ASSIGNMENT + "remove", threads.remove, name="remove"),
    path(ASSIGNMENT + "mistakes/", mistakes.mistake_list, name="mistakes"),
]
