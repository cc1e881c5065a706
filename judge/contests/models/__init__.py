from judge.contests.models.classes import Assignment, Classroom, Enrolment, Exercise, Extension
from judge.contests.models.contests import (
    Contest,
    Entry,
    Message,
    Participant,
    Phase,
    Rule,
    Timing,
    Withdrawal,
)

__all__ = [
    "Assignment",
    "Classroom",
    "Contest",
    "Enrolment",
    "Entry",
    "Exercise",
    "Extension",
    "Message",
    "Participant",
    "Phase",
    "Rule",
    "Timing",
    "Withdrawal",
]
