"""Progress and statistics, derived from the verdicts that count."""
