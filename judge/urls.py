from django.urls import include, path

from judge.api.routes import api

urlpatterns = [
    path("api/v1/", api.urls),
    path("", include("judge.web.routes")),
]
