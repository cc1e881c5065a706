"""Who may use the workbench: admins on every problem, and authors on their own."""

import functools
from collections.abc import Callable

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from judge.access.problems import editable_by
from judge.judging.jobs import library
from judge.web.common.requests import signed_in_user
from problems.models import Problem

View = Callable[..., HttpResponseBase]


def for_authors(view: View) -> View:
    """Lets only authors reach a view. If its route has a `slug`, they must be that problem's.

    The view is then given the `problem` in place of the `slug`. Admins count as its authors.
    """

    @functools.wraps(view)
    def guarded(request: HttpRequest, **parts: object) -> HttpResponseBase:
        user = signed_in_user(request)
        if not user.may_author:
            raise PermissionDenied(
                "The workbench is for authors and teachers. An admin can make you one."
            )
        if "slug" in parts:
            parts["problem"] = problem = get_object_or_404(Problem, slug=parts.pop("slug"))
            if not user.problems_to_edit().filter(pk=problem.pk).exists():
                raise PermissionDenied("You are not one of this problem's authors.")
            if not editable_by(user).filter(pk=problem.pk).exists():
                raise PermissionDenied("You are competing on this problem. Wait for the results.")
            # One that cannot be built can at least be hidden.
            is_hiding = request.path == reverse("workbench:visibility", args=[problem.slug])
            if problem.current and problem.current.is_preview and not is_hiding:
                library.hurry(problem.slug)
                context = {"problem": problem, "job": library.BUILD.jobs_on(problem.slug).first()}
                return render(request, "workbench/unbuilt.html", context, status=202)
        return view(request, **parts)

    return never_cache(login_required(guarded))
