"""Bringing students into a class: rosters, invitations and sign-in slips."""
