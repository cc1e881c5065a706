"""Who has a row on a scoreboard: a team, or a participant who is in none."""

from django.db import models

MAX_NAME_CHARACTERS = 100
MAX_REASON_CHARACTERS = 500
MAX_MEMBERS = 10


def key_of(user_id: int, team_id: int | None) -> int:
    """An entrant's key on a scoreboard: their user's id, or their team's with a minus."""
    return -team_id if team_id else user_id


def public_id_of(pk: int, *, is_team: bool) -> str:
    """Names an entrant in addresses and exports. Unlike a key, it is of one contest only."""
    return f"{'t' if is_team else 'p'}{pk}"


class Entrant(models.Model):
    institution = models.CharField(max_length=200, blank=True)
    category = models.CharField(max_length=MAX_NAME_CHARACTERS, blank=True)
    # On the scoreboard, but with no rank.
    is_guest = models.BooleanField(default=False)
    # The jury's reason, or empty.
    disqualified_for = models.TextField(blank=True)

    class Meta:
        abstract = True


class Team(Entrant):
    contest = models.ForeignKey("Contest", models.CASCADE, related_name="teams")
    name = models.CharField(max_length=MAX_NAME_CHARACTERS)
    # Its id in another system, such as the ICPC's, for the results.
    external_id = models.CharField(max_length=MAX_NAME_CHARACTERS, blank=True)
    # In the link that invites its members.
    join_code = models.CharField(max_length=20, unique=True)

    def __str__(self) -> str:
        return self.name

    @property
    def key(self) -> int:
        return key_of(0, self.pk)

    @property
    def public_id(self) -> str:
        return public_id_of(self.pk, is_team=True)
