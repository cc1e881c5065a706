"""The jury's pages on who takes part: the list, the team file, sign-ins, and rulings on each."""

import io

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from judge.access.contests import Seat, organised_by
from judge.classes.rosters import slips
from judge.classes.rosters.parser import table
from judge.contests.log import log
from judge.contests.models import Contest, Participant
from judge.contests.models.entrants import Team
from judge.hosting import rulings, team_file, team_imports
from judge.hosting.contest_changes import CONTEST, locked
from judge.infra.downloads import attachment
from judge.standings import boards
from judge.standings.results import as_table
from judge.web.common.forms import form_page
from judge.web.common.requests import as_number, posted, signed_in_user
from judge.web.contests.forms import EntrantForm, ReasonForm, TeamFileForm
from judge.web.people.views import names_for
from judge.web.saving.confirmation import asker, offer_undo


def people_in(request: HttpRequest, contest: Contest) -> list[tuple[Participant, str, str]]:
    """Each participant, with what the jury calls them and the name that its own file gave."""
    made = dict(team_imports.made_accounts(contest).values_list("user", "name"))
    names = names_for(request)
    return [
        (x, x.user.username, made[x.user_id])
        if x.user_id in made
        else (x, names.of(x.user, contest.pk), "")
        for x in contest.field().select_related("user", "team").order_by("pk")
    ]


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@never_cache
def entrant_list(request: HttpRequest, slug: str) -> HttpResponse:
    seat = organised_by(user := signed_in_user(request), slug)
    form, listed, warning = (
        TeamFileForm(posted(request), request.FILES or None, is_new=True),
        None,
        "",
    )
    if form.is_valid():
        with form.saving():
            text = form.cleaned_data["text"]
            if upload := form.cleaned_data["file"]:
                text, warning = table.decode(upload.read(table.MAX_BYTES + 1))
                # A page cannot send a file again, so the yes goes with its text.
                form.data["text"] = text  # type: ignore[index]
            listed = team_file.read(text)
            change = team_imports.import_teams(user, seat.contest, listed, asker(request))
            offer_undo(request, change)
            return redirect("contests:entrants", slug)
    rows: dict[Team | Participant, tuple[str, list[str]]] = {
        each: (each.name, []) for each in seat.contest.teams.order_by("pk")
    }
    for each, called, name in people_in(request, seat.contest):
        if each.team:
            rows[each.team][1].append(name or called)
        else:
            rows[each] = called, []
    context = {
        "seat": seat,
        "tab": "teams",
        "rows": sorted(rows.items(), key=lambda each: each[1][0].casefold()),
        "preview": listed if form.question else None,
        "warning": warning,
        "has_accounts": team_imports.made_accounts(seat.contest).exists(),
    }
    return form_page(request, "contests/entrants.html", form, **context)


@require_safe
@login_required
@never_cache
def team_file_of(request: HttpRequest, slug: str) -> HttpResponseBase:
    """A file that gives another contest of the organiser's the same teams and accounts."""
    contest = organised_by(signed_in_user(request), slug).contest
    rows = [("Team", "Institution", "Category", "ID", "Guest", "Member", "Username")]
    made = [each for each in people_in(request, contest) if each[2]]
    members: dict[int | None, list[tuple[str, str]]] = {}
    for each, username, name in made:
        members.setdefault(each.team_id, []).append((name, username))
    for x in contest.teams.order_by("pk"):
        start = (x.name, x.institution, x.category, x.external_id, "yes" * x.is_guest)
        rows += [(*start, *member) for member in members.get(x.pk, [("", "")])]
    return attachment(io.BytesIO(as_table(rows).encode("utf-8-sig")), f"{slug}-teams.csv")


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@never_cache
def sign_ins(request: HttpRequest, slug: str) -> HttpResponse:
    """Shows the slips, or on a POST makes their links. A reload makes no new ones."""
    contest = organised_by(user := signed_in_user(request), slug).contest
    eligible = team_imports.made_accounts(contest)
    only = as_number(request.GET.get("person", ""))
    chosen = eligible.select_related("user").order_by("pk")
    if only:
        chosen = chosen.filter(user__in=contest.participants.filter(pk=only).values("user"))
    if request.method != "POST":
        teams = dict(contest.participants.values_list("user", "team__name"))
        found = [(x, teams[x.holder.user_id]) for x in slips.slips_among(chosen, eligible)]
        return render(request, "contests/sign_ins.html", {"contest": contest, "slips": found})
    ids = [each.pk for each in chosen if only or slips.is_unused(each.user)]
    if replaces := "replace" in request.POST:
        ids = [each.holder.pk for each in slips.slips_among(chosen, eligible)]
    with transaction.atomic():
        locked(contest)
        issued = slips.issue_among(eligible, ids, asker(request), replaces=replaces)
        if issued.journal.steps:
            summary = f"Sign-in links for {contest} are new. The earlier ones no longer work."
            offer_undo(
                request, CONTEST.record(user, contest.pk, issued.journal, summary, request.path)
            )
        elif only and issued.ids:
            log(user, contest.pk, f"A sign-in link is made for {chosen[0].user.username}.")
    return redirect(request.get_full_path())


def entrant_in(contest: Contest, public_id: str) -> Team | Participant:
    number = as_number(public_id[1:])
    if public_id[0] == "t":
        return get_object_or_404(contest.teams, pk=number)
    if public_id[0] == "p":
        return get_object_or_404(contest.field(), pk=number, team=None)
    raise Http404


def form_for(request: HttpRequest, entrant: Team | Participant) -> EntrantForm:
    stored = {x: getattr(entrant, x) for x in EntrantForm.base_fields if hasattr(entrant, x)}
    form = EntrantForm(posted(request) if "edit" in request.POST else None, initial=stored)
    for name in {"name", "external_id"} - stored.keys():
        del form.fields[name]
    return form


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@never_cache
@transaction.atomic
def entrant_page(request: HttpRequest, slug: str, public_id: str) -> HttpResponse:
    seat = organised_by(user := signed_in_user(request), slug)
    entrant, ask = entrant_in(locked(seat.contest), public_id), asker(request)
    if "leave" in request.POST or "delete" in request.POST:
        return remove(request, seat, entrant)
    form, ruling = form_for(request, entrant), request.POST.get("ruling", "")
    reason = ReasonForm(posted(request) if ruling else None, is_new=True, auto_id="ruling-%s")
    if sent := next((each for each in (form, reason) if each.is_valid()), None):
        with sent.saving():
            if sent is form:
                values = {x: form.cleaned_data[x] for x in form.fields if hasattr(entrant, x)}
                change = rulings.edit(user, entrant, values, ask)
            else:
                decide = rulings.reinstate if ruling == "reinstate" else rulings.disqualify
                change = decide(user, entrant, reason.cleaned_data["reason"], ask)
            if change:
                offer_undo(request, change)
            return redirect(request.path)
    context = {
        "seat": seat,
        "tab": "teams",
        "entrant": entrant,
        "is_team": isinstance(entrant, Team),
        "name": rulings.name_of(entrant),
        "people": [x for x in people_in(request, seat.contest) if entrant in (x[0], x[0].team)],
        "reason": reason,
        "ruling": ruling or ("reinstate" if entrant.disqualified_for else "disqualify"),
        "categories": boards.board_of(seat.contest).categories,
    }
    return form_page(request, "contests/entrant.html", form, **context)


def remove(request: HttpRequest, seat: Seat, entrant: Team | Participant) -> HttpResponse:
    user, contest = signed_in_user(request), seat.contest
    try:
        if "delete" in request.POST and isinstance(entrant, Team):
            offer_undo(request, rulings.delete_team(user, entrant, asker(request)))
        elif own := contest.participants.filter(
            pk=as_number(request.POST.get("leave", "")) or 0
        ).first():
            offer_undo(request, rulings.let_leave(user, own, asker(request)))
    except ValidationError as error:
        messages.error(request, error.messages[0])
    return redirect("contests:entrants", contest.slug)
