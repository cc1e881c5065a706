"""Sends marks to a course's gradebook, and puts an assignment's link into the course."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

from django.db.models.functions import Now
from django.utils import timezone
from pylti1p3.assignments_grades import AssignmentsGradesService
from pylti1p3.deep_link import DeepLink
from pylti1p3.deep_link_resource import DeepLinkResource
from pylti1p3.exception import LtiServiceException
from pylti1p3.grade import Grade
from pylti1p3.lineitem import LineItem

from judge.access.classes import students_of
from judge.classes.models import Assignment
from judge.lms import tool
from judge.lms.claims import Claims
from judge.lms.models import Column, Delivery, Platform
from judge.marking import gradebook
from judge.marking.gradebook import Sheet

# With these the LMS refuses one student's mark, as when they have left. Others stop all sending.
REFUSALS = (400, 403, 404, 409, 422)


class InNewWindow(DeepLinkResource):
    def to_dict(self) -> dict[str, object]:
        return super().to_dict() | {"window": {"targetName": "_blank"}}


def line_item_of(assignment: Assignment) -> LineItem:
    worth = sum(assignment.exercises.values_list("points", flat=True))
    # The class's age tells this site's assignment from another site's of the same number.
    tag = f"cairn-{assignment.classroom.created_at:%Y%m%d%H%M%S}-{assignment.pk}"
    return LineItem().set_tag(tag).set_label(assignment.title).set_score_maximum(worth)


def link_to(assignment: Assignment, platform: Platform, claims: Claims, launch_url: str) -> str:
    """The signed answer to a deep linking request."""
    assert claims.deep_linking
    link = InNewWindow().set_title(assignment.title).set_url(launch_url)
    link.set_custom_params({"assignment": str(assignment.pk)})
    link.set_lineitem(line_item_of(assignment))
    asked: Any = claims.deep_linking.model_dump()
    return DeepLink(tool.registration_of(platform), claims.deployment, asked).get_response_jwt(
        [link]
    )


def subjects_in(column: Column) -> dict[int, str]:
    """What the LMS calls each of the class's students whom it knows, by the user's id."""
    students = column.course.classroom.enrolments.values("user")
    known = column.course.platform.identities.filter(user__in=students)
    return dict(known.values_list("user", "subject"))


def owed(column: Column) -> list[Sheet]:
    """The released marks that the LMS does not have yet. No work and no marking is no mark."""
    assignment = column.assignment
    if assignment.is_held or not assignment.has_opened:
        return []
    rows = column.deliveries.exclude(points=None).values_list("enrolment", "points", "worth")
    sent, subjects = {pk: (points, worth) for pk, points, worth in rows}, subjects_in(column)
    students = [each for each in students_of(assignment.classroom) if each.user_id in subjects]
    return [
        each
        for each in gradebook.sheets_of(assignment, students)
        if sent.get(each.student.pk) != (each.points, each.worth)
        and (each.student.pk in sent or not all(mark.is_blank for mark in each.marks))
    ]


def send(column: Column, since: datetime, before_each: Callable[[], None]) -> str:
    """Sends what is owed, but to nobody whose mark the LMS has refused `since`.

    Returns what went wrong, or "" if nothing did.
    """
    # To the microsecond, as an LMS drops a mark that is no newer than the last.
    as_of = timezone.now().isoformat()
    if not (sheets := owed(column)):
        return ""
    course, subjects, error = column.course, subjects_in(column), ""
    refusals = column.deliveries.filter(tried_at__gt=since).exclude(error="")
    refused = dict(refusals.values_list("enrolment", "error"))
    endpoint: Any = {"scope": course.scopes, "lineitems": course.columns_url or None}
    service = AssignmentsGradesService(tool.connector_to(course.platform), endpoint)
    if not (column.url or course.columns_url):
        return "The LMS has not said where its gradebook is. Open the link from there once."
    try:
        if not column.url:
            column.url = str(
                service.find_or_create_lineitem(line_item_of(column.assignment)).get_id()
            )
            Column.objects.filter(pk=column.pk, url="").update(url=column.url)
        for sheet in sheets:
            if sheet.student.pk in refused:
                error = refused[sheet.student.pk]
                continue
            before_each()
            grade = Grade().set_user_id(subjects[sheet.student.user_id]).set_timestamp(as_of)
            grade.set_score_given(sheet.points).set_score_maximum(sheet.worth)
            grade.set_activity_progress("Completed").set_grading_progress("FullyGraded")
            result: dict[str, Any] = {"points": sheet.points, "worth": sheet.worth, "error": ""}
            try:
                service.put_grade(grade, LineItem().set_id(column.url))
            except LtiServiceException as fault:
                is_for_token = fault.response.url == course.platform.token_url
                if is_for_token or fault.response.status_code not in REFUSALS:
                    raise
                result = {"error": (error := tool.in_words(fault))}
            Delivery.objects.update_or_create(
                column=column, enrolment=sheet.student, defaults=result | {"tried_at": Now()}
            )
    except tool.FAULTS as fault:
        return tool.in_words(fault)
    return error
