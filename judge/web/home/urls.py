from django.urls import path

from judge.web.home import views

urlpatterns = [
    path("", views.home, name="home"),
    path("grading/", views.grading, name="grading"),
]
