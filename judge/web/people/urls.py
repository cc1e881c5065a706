from django.urls import path

from judge.web.people import views

urlpatterns = [
    path("leaderboard/", views.leaderboard, name="leaderboard"),
    path("users/<path:name>/", views.profile, name="profile"),
]
