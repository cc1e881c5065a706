from judge.contests.models.classes import Assignment, Classroom, Enrolment, Exercise, Extension
from judge.contests.models.contests import Contest, Entry, Message, Participant, Phase, Rule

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
]
