"""Classes: students, rosters and assignments. Marks are derived in judge/standings/."""
