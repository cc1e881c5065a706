from django.urls import path

from judge.web.tracks import views

urlpatterns = [
    path("tracks/", views.track_list, name="tracks"),
    path("tracks/new", views.edit, name="new_track"),
    path("tracks/<slug:slug>/", views.track, name="track"),
    path("tracks/<slug:slug>/edit/", views.edit, name="edit_track"),
]
