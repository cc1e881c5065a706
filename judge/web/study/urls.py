from django.urls import path

from judge.web.study import archive, views

urlpatterns = [
    path("review/", views.review, name="review"),
    path("review/<slug:slug>/", views.drop_review, name="drop_review"),
    path("bookmarks/<slug:slug>/", views.bookmark, name="bookmark"),
    path("notes/<slug:slug>/", views.note, name="note"),
    path("work.zip", archive.own_work, name="own_work"),
]
