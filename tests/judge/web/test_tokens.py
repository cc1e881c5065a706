import re

from judge.accounts.models import ApiToken
from tests.support.groups import bearer, person


def test_a_token_is_shown_once_stored_hashed_and_dead_once_revoked(signed_in):
    token = re.search(
        r"cairn_[-\w]{43}", signed_in.post("/accounts/tokens/", {"name": "laptop"}).text
    )[0]
    assert token not in signed_in.get("/accounts/tokens/").text
    assert token not in str(ApiToken.objects.values().get())
    headers = {"Authorization": f"Bearer {token}"}
    assert signed_in.get("/api/v1/submissions", headers=headers).status_code == 200
    signed_in.post("/accounts/tokens/", {"revoke": ApiToken.objects.get().pk})
    for path in ("submissions", "contests"):
        assert signed_in.get(f"/api/v1/{path}", headers=headers).status_code == 401


def test_nobody_revokes_anothers_token(signed_in):
    bearer(person("other"))
    signed_in.post("/accounts/tokens/", {"revoke": ApiToken.objects.get().pk})
    assert ApiToken.objects.count() == 1
