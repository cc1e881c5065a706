"""The one-time link by which a new site gets its first admin."""

from allauth.account.forms import SignupForm
from django.contrib import messages
from django.contrib.auth import login
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from judge.accounts.tokens import setup_links_for


@never_cache
@sensitive_post_parameters()
def first_admin(request: HttpRequest, token: str) -> HttpResponse:
    form = SignupForm(request.POST if request.method == "POST" else None)
    if not setup_links_for(token).exists():
        return render(request, "account/setup_spent.html", status=404)
    if not form.is_valid():
        return render(request, "account/setup.html", {"form": form})
    with transaction.atomic():
        # Of two people who send the form at once, only one deletes the link.
        if not setup_links_for(token).delete()[0]:
            return render(request, "account/setup_spent.html", status=404)
        admin = form.save(request)
        admin.make_admin()
    login(request, admin)
    messages.success(request, f"Welcome, {admin.username}. You are this site's admin.")
    return redirect("home")
