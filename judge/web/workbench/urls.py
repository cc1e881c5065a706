from django.urls import path

from judge.judging.models import AnalysisKind
from judge.web.workbench import (
    checker,
    exercise,
    files,
    history,
    index,
    packages,
    pictures,
    programs,
    rejudges,
    statement,
    test_actions,
    test_files,
    tests,
    uploads,
    verification,
    visibility,
)
from judge.web.workbench.access import for_authors

app_name = "workbench"
PROBLEM = "problems/<slug:slug>/"

urlpatterns = [
    path("", index.index, name="index"),
    path("imports/", packages.upload, name="imports"),
    path("imports/<int:import_id>/", packages.report, name="import"),
    path(PROBLEM, statement.statement, name="statement"),
    path(PROBLEM + "in/<str:language>/", statement.translation, name="translation"),
    path(PROBLEM + "preview", statement.preview, name="preview"),
    path(PROBLEM + "pictures/", pictures.change_pictures, name="pictures"),
    path(PROBLEM + "pictures/<slug:folder>/<str:name>", pictures.picture),
    path(PROBLEM + "solutions/", programs.solutions, name="solutions"),
    path(PROBLEM + "solutions/<path:name>", programs.solutions, name="solution"),
    path(PROBLEM + "exercise/", exercise.exercise, name="exercise"),
    path(PROBLEM + "files/", files.files, name="files"),
    path(PROBLEM + "files/add", files.add, name="add_files"),
    path(PROBLEM + "files/remove", files.remove, name="remove_file"),
    path(PROBLEM + "files/<slug:key>/<path:name>", files.download, name="data_file"),
    path(PROBLEM + "test-files/", test_files.test_file, name="new_test_file"),
    path(PROBLEM + "test-files/<str:name>", test_files.test_file, name="test_file"),
    path(PROBLEM + "tests/upload-file", test_files.upload, name="upload_test_file"),
    path(PROBLEM + "input/", programs.inputs, name="inputs"),
    path(PROBLEM + "tests/", tests.tests, name="tests"),
    path(PROBLEM + "tests/act", test_actions.act, name="act"),
    path(PROBLEM + "tests/generate", tests.tests, {"is_generating": True}, name="generate"),
    path(PROBLEM + "tests/upload", uploads.upload, name="upload"),
    path(PROBLEM + "tests/confirm", uploads.add, name="confirm"),
    path(PROBLEM + "tests.zip", uploads.download_all, name="download_all"),
    path(PROBLEM + "tests/<slug:key>/", tests.one_test, name="test"),
    path(PROBLEM + "tests/<slug:key>.<slug:suffix>", uploads.download, name="download"),
    path(PROBLEM + "checker/", checker.checker, name="checker"),
    path(PROBLEM + "verify/", verification.overview, name="verify"),
    path(
        PROBLEM + "verify/start",
        verification.start,
        {"kind": AnalysisKind.VERIFY},
        name="start_verify",
    ),
    path(
        PROBLEM + "verify/strength",
        verification.start,
        {"kind": AnalysisKind.STRENGTH},
        name="start_strength",
    ),
    path(PROBLEM + "verify/time-limit", verification.take_time_limit, name="time_limit"),
    path(PROBLEM + "verify/dismiss", verification.dismiss_doubt, name="dismiss_doubt"),
    path(PROBLEM + "verify/add-test", verification.add_proposed_test, name="add_proposed"),
    path(PROBLEM + "publish", verification.publish, name="publish"),
    path(PROBLEM + "package.zip", packages.download, name="export"),
    path(PROBLEM + "verify/decline", verification.decline_offer, name="decline_offer"),
    path(PROBLEM + "revisions/", history.revisions, name="revisions"),
    path(PROBLEM + "revisions/<int:number>/restore", history.restore, name="restore"),
    path(PROBLEM + "visibility/", visibility.visibility, name="visibility"),
]

# Guarded here rather than on each view, so that none can be forgotten.
for pattern in urlpatterns:
    pattern.callback = for_authors(pattern.callback)

# Added after the guard, as teachers use these too. The views check access themselves.
urlpatterns += [
    path("rejudges/", rejudges.rejudges, name="rejudges"),
    path("rejudges/<int:rejudge_id>/", rejudges.rejudge, name="rejudge"),
]
