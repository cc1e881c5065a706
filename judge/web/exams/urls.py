from django.urls import path

from judge.web.exams import invigilation, sitting

EXAM = "classes/assignments/<int:assignment_id>/"

app_name = "exams"
urlpatterns = [
    path(EXAM + "exam/start", sitting.start, name="start"),
    path(EXAM + "exam/finish", sitting.finish, name="finish"),
    path(EXAM + "exam/clock", sitting.time_left, name="clock"),
    path(EXAM + "sittings/", invigilation.sitting_list, name="sittings"),
    path("problems/<slug:slug>/draft", sitting.keep_draft, name="draft"),
]
