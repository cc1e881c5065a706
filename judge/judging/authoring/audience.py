"""Who sees a problem, and whom a change to it affects, in words for its authors."""

from django.db.models import QuerySet

from judge.access.contests import contests_for
from judge.access.problems import may_see
from judge.accounts.models import User
from judge.changes.questions import Question, counted, named
from judge.classes.models import Assignment
from judge.contests.models import Contest
from judge.infra import clock
from problems.models import Problem, Track


def contests_with(problem: Problem) -> QuerySet[Contest]:
    return Contest.objects.filter(entries__problem=problem)


def unfinished_contests(problem: Problem) -> QuerySet[Contest]:
    return contests_with(problem).filter(ends_at__gt=clock.now())


def assignments_with(problem: Problem) -> QuerySet[Assignment]:
    return Assignment.objects.filter(exercises__problem=problem)


def names_of(contests: QuerySet[Contest], user: User) -> str:
    """The contests' titles, in words. Those that are closed to this user are only counted."""
    known = contests.filter(pk__in=contests_for(user)).order_by("starts_at")
    names = [f"“{title}”" for title in known.values_list("title", flat=True)]
    closed = contests.count() - len(names)
    return named(names + [counted(closed, "private contest")] * bool(closed))


def uses_of(problem: Problem, user: User) -> list[str]:
    """Where the problem is used, in phrases such as "3 submissions" and "1 assignment"."""
    counts = {
        "submission": problem.submissions.count(),
        "assignment": assignments_with(problem).count(),
    }
    uses = [counted(count, name) for name, count in counts.items() if count]
    contests = contests_with(problem)
    return uses + ([f"a place in {names_of(contests, user)}"] if contests.exists() else [])


def leaving_lists(problem: Problem) -> str:
    tracks = Track.objects.filter(items__problem=problem)
    which = f", and the track{'s' * (len(tracks) > 1)} {named(tracks)}" if tracks else ""
    return f"It leaves the list of problems{which}."


def who_sees(problem: Problem, user: User) -> list[str]:
    """Sentences on who can see the problem once it has a published revision."""
    if not (problem.is_hidden or problem.is_archived):
        return ["Everyone who can open the site sees it, and it is in the list of problems."]
    state = "archived" if problem.is_archived else "hidden"
    others = []
    if not problem.is_hidden:
        others.append("Those who have submitted to it can still open it.")
    if problem.is_hidden and (unfinished := unfinished_contests(problem)):
        others.append(f"Participants see it while {names_of(unfinished, user)} runs.")
    else:
        contests = contests_with(problem)
        if contests and may_see(None, problem):
            others.append(f"Anyone can open it from {names_of(contests, user)}.")
        elif contests:
            others.append(f"Those in {names_of(contests, user)} can open it from there.")
        if count := assignments_with(problem).count():
            others.append(f"Students see it in {counted(count, 'assignment')}, once opened.")
    if not others:
        return [f"It is {state}: only its authors and admins see it."]
    return [f"It is {state}, so it is in no list or track.", *others]


def surprises_spoiled(problem: Problem, user: User) -> list[str]:
    spoiled = []
    if unfinished := unfinished_contests(problem):
        spoiled.append(
            f"It is needed for {names_of(unfinished, user)}, still to be finished. Participants "
            "could read and solve it outside the contest, and beforehand."
        )
    if count := assignments_with(problem).filter(opens_at__gt=clock.now()).count():
        spoiled.append(f"Students could read it ahead of {counted(count, 'assignment')}.")
    return spoiled


def before_showing(problem: Problem, user: User) -> Question:
    when = "" if problem.current_id else "Once it is published: "
    effects = [
        *surprises_spoiled(problem, user),
        f"{when}Everyone who can open the site will find it in the list of problems, with its "
        "hints and editorial, and can submit to it.",
    ]
    return Question(f"Show {problem} to everyone?", effects, "Show it to everyone")


def in_use_now(problem: Problem, user: User) -> list[str]:
    """Sentences on who is affected if another revision is published now."""
    now, effects = clock.now(), []
    if running := unfinished_contests(problem).filter(starts_at__lte=now):
        effects.append(f"It changes in the middle of {names_of(running, user)}.")
    if count := assignments_with(problem).filter(opens_at__lte=now, due_at__gt=now).count():
        effects.append(f"It changes for the students of {counted(count, 'open assignment')}.")
    if count := problem.submissions.count():
        keep = "keeps its verdict" if count == 1 else "keep their verdicts"
        effects.append(f"{counted(count, 'submission')} {keep} until rejudged.")
    return effects
