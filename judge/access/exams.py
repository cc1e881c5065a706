"""What is open to a student while they sit an exam. Whatever is not named here is closed."""

import re

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest

from judge.accounts.models import User
from judge.classes.exams import sittings
from judge.classes.exams.models import Sitting

CLOSED = "This is closed to you until your exam is over."
SIGNING_IN = re.compile(r"accounts/(login|logout|two-factor/authenticate)/|lti/")
# Those that show a problem, a submission or a run check that it is the exam's.
OPEN_ROUTES = re.compile(
    r"(api/v1/)?(problems/<|submissions|runs)"
    r"|kattis/|editor/|grading/|notices/dismiss"
    r"|classes/assignments/<int:assignment_id>/($|exam/)"
)


class ClosedByExam(PermissionDenied):
    def __init__(self, sitting: Sitting) -> None:
        super().__init__(CLOSED)
        self.sitting = sitting


def sitting_of(user: User | None) -> Sitting | None:
    """The sitting that is running for the user, if any."""
    if not (user and user.may_be_sitting):
        return None
    return sittings.running().filter(enrolment__user=user).select_related("assignment").first()


def check_request(user: User | None, request: HttpRequest) -> None:
    """Raises if the user is sitting an exam that bars this route, or this address."""
    route = request.resolver_match.route if request.resolver_match else ""
    if SIGNING_IN.match(route) or (sitting := sitting_of(user)) is None:
        return
    if fault := sittings.fault_in_address(sitting.assignment, request.META["REMOTE_ADDR"]):
        raise PermissionDenied(fault)
    if not OPEN_ROUTES.match(route):
        raise ClosedByExam(sitting)
