from django.urls import path

from judge.web.problems import assets, editor, index, syntax

PROBLEM = "problems/<slug:slug>/"

urlpatterns = [
    path("problems/", index.problem_list, name="problems"),
    path(PROBLEM, editor.problem, name="problem"),
    *(
        path(f"{PROBLEM}{pane}/", editor.problem, {"pane": pane}, name=f"problem_{pane}")
        for pane in ("editorial", "solutions", "submissions")
    ),
    path(PROBLEM + "editorial/<str:name>", assets.asset, {"folder": "solution"}),
    path(PROBLEM + "pictures/<str:name>", assets.asset, {"folder": "statement"}),
    path(PROBLEM + "attachments/<str:name>", assets.asset, {"folder": "attachments"}, "attachment"),
    path(PROBLEM + "files/<path:name>", assets.asset, {"folder": "data_files"}, "data_file"),
    path(PROBLEM + "samples/<int:number>/<path:name>", assets.sample_file, name="sample_file"),
    path("editor/file/", editor.read_file, name="read_file"),
    path("editor/syntax/", syntax.check, name="check_syntax"),
    path("preferences/tags/", index.set_tag_hiding, name="set_tag_hiding"),
]
