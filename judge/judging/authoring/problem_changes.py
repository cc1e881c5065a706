"""Changes to a problem that can be undone: to its draft, to what is published, and its deletion."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import models
from django.db.models import Model, QuerySet

from judge.access.problems import editable_by
from judge.accounts.models import User
from judge.changes.journal import CHANGED_SINCE, GONE_SINCE, Journal, Row
from judge.changes.questions import Ask
from judge.changes.undo import ChangeKind
from judge.judging.authoring import audience
from judge.judging.authoring.inspections import request_inspection
from judge.judging.models import Analysis, AnalysisKind
from judge.judging.queue.kinds import cancel_jobs_on
from judge.submissions.models import Run
from problems import bundled
from problems.definition import ProblemError
from problems.models import DeletedBundled, Problem, Revision
from problems.storage import drafts, revisions, snapshots
from problems.storage.snapshots import delta_between, snapshot_of


class ProblemJournal(Journal):
    @contextmanager
    def revising(self, problem: Problem) -> Iterator[Revision]:
        """Locks a problem, yields its working revision, and notes what the block does to it."""
        with drafts.locked(problem) as working:
            own = Problem.objects.filter(pk=problem.pk)
            before, old_id = snapshot_of(working), own.get().current_id
            yield working
            working, now = drafts.working_revision(problem), own.get()
            delta = delta_between(before, snapshot_of(working))
            published = [old_id, now.current_id] if old_id and old_id != now.current_id else None
            if delta or published:
                row = {"pk": problem.pk, "delta": delta, "published": published}
                self.note("revised", Problem, [row])
                # What went wrong in generating tests may be what was mended.
                problem.analyses.filter(kind=AnalysisKind.GENERATE, is_done=True).delete()
            if now.current_id and not old_id and not now.is_hidden:
                # There is no earlier revision to go back to, so undoing this hides the problem.
                self.note("updated", Problem, [{"pk": problem.pk, "is_hidden": [True, False]}])
            request_inspection(working)

    def opposites(self) -> dict[str, Callable[[type[Model], list[Row]], None]]:
        return super().opposites() | {"revised": self.unrevise}

    def unrevise(self, model: type[Model], rows: list[Row]) -> None:
        """Undoes a change of content.

        If it was published, the earlier content is published as a new revision, and the rest is a
        draft again.
        """
        [row] = rows
        if (problem := Problem.objects.filter(pk=row["pk"]).first()) is None:
            raise ValidationError(GONE_SINCE)
        try:
            with self.revising(problem) as working:
                wanted = snapshots.without(row["delta"], snapshot_of(working))
                if row["published"]:
                    old, new = (problem.revisions.get(pk=pk) for pk in row["published"])
                    if delta_between(snapshot_of(new), snapshot_of(problem.revision)):
                        raise snapshots.ChangedSince
                    problem.revisions.filter(published_at=None).delete()
                    again = drafts.copy_to_draft(old)
                    again.fingerprint, again.published_by = old.fingerprint, new.published_by
                    revisions.make_current(again)
                drafts.set_content(problem, wanted)
        except snapshots.ChangedSince:
            raise ValidationError(CHANGED_SINCE) from None
        except ProblemError as error:
            raise ValidationError(f"{str(error).capitalize()}.") from None

    def delete_problem(self, problem: Problem) -> None:
        """Deletes a problem and its revisions.

        Call with it locked, and only if it is not in use.
        """
        own = Problem.objects.filter(pk=problem.pk)
        self.update(own, current_id=None)
        self.delete(problem.revisions.all())
        self.delete(own)
        if problem.slug in bundled.bundled_slugs():
            mark, is_new = DeletedBundled.objects.get_or_create(slug=problem.slug)
            self.made(*[mark] * is_new)

    def delete(self, rows: QuerySet[Any]) -> None:
        if rows.model is Revision:
            # Work in progress is not worth bringing back, and must not look for what is gone.
            runs = Run.objects.filter(revision__in=rows)
            problems = Problem.objects.filter(pk__in=rows.values("problem"))
            unfinished = Analysis.objects.filter(problem__in=problems, is_done=False)
            for each in (runs, problems, unfinished):
                cancel_jobs_on(each)
            unfinished.delete()
            runs.only("pk").delete()
        super().delete(rows)

    def erase(self, rows: QuerySet[Any]) -> None:
        """Bypasses the manager, so published revisions go too. A judging still protects its own."""
        rows.delete()

    def put_back(self, model: type[Model], rows: list[Row]) -> None:
        if model is Problem and Problem.objects.filter(slug=rows[0]["slug"]).exists():
            raise ValidationError(
                f"Another problem has the address {rows[0]['slug']} by now. Delete that one first."
            )
        super().put_back(model, rows)


def entrust(new: Problem, user: User) -> None:
    """Makes the user a new problem's author. A teacher's is hidden, for their classes alone."""
    new.authors.add(user)
    if not user.may_list_problems:
        new.is_hidden = True
        new.save(update_fields=["is_hidden"])


def is_in_use(problem: Problem) -> bool:
    """Whether submissions, contests or the like refer to it, so that it can only be archived."""
    return any(
        field.field.model._base_manager.filter(**{field.field.name: problem}).exists()
        for field in Problem._meta.get_fields(include_hidden=True)
        if isinstance(field, models.ManyToOneRel)
        and field.on_delete is models.PROTECT
        and field.field.model is not Revision
    )


@contextmanager
def its_authors(user: User, problem_id: int, ask: Ask) -> Iterator[None]:
    """The `Guard` for undoing a change to a problem, which only its authors and admins may do.

    A deleted problem lists no authors, so the right is checked again once it is back.
    """
    own = Problem.objects.filter(pk=problem_id)

    def check_right() -> None:
        if not user.may_author or (own.exists() and not editable_by(user).filter(pk=problem_id)):
            raise PermissionDenied("You may not change this problem now.")

    before = own.select_for_update(no_key=True).first()
    check_right()
    yield
    check_right()
    if problem := own.first():
        request_inspection(drafts.working_revision(problem))
        is_shown = before and before.is_hidden and not problem.is_hidden
        if is_shown and audience.surprises_spoiled(problem, user):
            ask(audience.before_showing(problem, user))


PROBLEM = ChangeKind("problem", its_authors, ProblemJournal)
