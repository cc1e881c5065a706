"""Classes: staff, students, rosters, assignments and exams. Marks are in judge/marking/."""
