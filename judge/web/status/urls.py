from django.urls import path

from judge.web.status import views

urlpatterns = [
    path("status/", views.status_page, name="status"),
    path("healthz", views.healthz),
    path("metrics", views.metrics),
]
