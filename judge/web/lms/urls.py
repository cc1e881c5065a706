from django.urls import path

from judge.web.lms import arrival, course, protocol

app_name = "lms"
urlpatterns = [
    path("lti/login", protocol.login, name="login"),
    path("lti/launch", protocol.launch, name="launch"),
    path("lti/keys", protocol.keys, name="keys"),
    path("lti/launches/<int:launch_id>/", arrival.arrive, name="arrive"),
    path("classes/<int:class_id>/lms/", course.course_page, name="course"),
]
