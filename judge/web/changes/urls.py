from django.urls import path

from judge.web.changes import views

urlpatterns = [
    path("changes/", views.change_list, name="changes"),
    path("changes/<int:change_id>/undo", views.take_back, name="undo"),
    path("notices/", views.notice_list, name="notices"),
    path("notices/dismiss", views.dismiss, name="dismiss_notices"),
]
