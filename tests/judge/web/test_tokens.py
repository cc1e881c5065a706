import re

from judge.accounts.models import ApiToken
from tests.support.forms import press, say_yes
from tests.support.groups import bearer, person


def test_a_token_is_shown_once_stored_hashed_and_dead_once_revoked(signed_in):
    token = re.search(
        r"cairn_[-\w]{43}", signed_in.post("/accounts/tokens/", {"name": "laptop"}).text
    )[0]
    assert token not in signed_in.get("/accounts/tokens/").text
    assert token not in str(ApiToken.objects.values().get())
    headers = {"Authorization": f"Bearer {token}"}
    assert signed_in.get("/api/v1/submissions", headers=headers).status_code == 200
    say_yes(press(signed_in.get("/accounts/tokens/"), "Revoke"))
    for path in ("submissions", "contests"):
        assert signed_in.get(f"/api/v1/{path}", headers=headers).status_code == 401


def test_nobody_revokes_anothers_token(signed_in):
    bearer(person("other"))
    signed_in.post("/accounts/tokens/", {"revoke": ApiToken.objects.get().pk})
    assert ApiToken.objects.count() == 1


def test_a_revoked_token_cannot_be_brought_back_after_a_new_password(signed_in, user):
    bearer(user)
    say_yes(press(signed_in.get("/accounts/tokens/"), "Revoke"))
    assert user.changes.count() == 1
    user.set_password("another one altogether")
    user.save()
    assert not user.changes.exists()
