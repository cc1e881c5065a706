from django.urls import path

from judge.web.classes import (
    assignments,
    extensions,
    gradebooks,
    invitations,
    links,
    roster,
    staff,
    students,
    terms,
    views,
)

app_name = "classes"
urlpatterns = [
    path("", views.class_list, name="list"),
    path("new", views.create, name="new"),
    path("join", views.join, name="join"),
    path("<int:class_id>/", views.overview, name="class"),
    path("<int:class_id>/settings/", views.change, name="settings"),
    path("<int:class_id>/students/", students.student_list, name="students"),
    path("<int:class_id>/students/change", students.remove, name="change_students"),
    path("<int:class_id>/staff/", staff.staff_list, name="staff"),
    path("<int:class_id>/next-term/", terms.next_term, name="next_term"),
    path("<int:class_id>/submissions.zip", gradebooks.class_zip, name="submissions_zip"),
    path("<int:class_id>/exams/new", assignments.create, {"is_exam": True}, name="new_exam"),
    path("<int:class_id>/roster/", roster.roster, name="roster"),
    path("<int:class_id>/links/", links.links, name="links"),
    path("<int:class_id>/invitations", invitations.change, name="invitations"),
    path("invitations", invitations.answer, name="answer"),
    path("<int:class_id>/gradebook/", gradebooks.of_class, name="totals"),
    path("<int:class_id>/gradebook.csv", gradebooks.class_csv, name="totals_csv"),
    path("<int:class_id>/assignments/new", assignments.create, name="new_assignment"),
    path("assignments/<int:assignment_id>/", assignments.overview, name="assignment"),
    path("assignments/<int:assignment_id>/edit/", assignments.edit, name="edit_assignment"),
    path(
        "assignments/<int:assignment_id>/extensions/", extensions.extension_list, name="extensions"
    ),
    path("assignments/<int:assignment_id>/gradebook/", gradebooks.of_assignment, name="gradebook"),
    path(
        "assignments/<int:assignment_id>/gradebook.csv",
        gradebooks.assignment_csv,
        name="gradebook_csv",
    ),
    path("assignments/<int:assignment_id>/similarity/", gradebooks.similarity, name="similarity"),
]
