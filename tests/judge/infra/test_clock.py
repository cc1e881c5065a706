import pytest

from judge.infra.clock import ARRIVED_AT
from judge.submissions.models import Submission
from tests.support.groups import at, bearer, make_contest, person


@pytest.mark.parametrize("way", ["page", "api"])
def test_what_arrived_before_the_end_counts_though_it_is_stored_after(
    way, user, signed_in, problem
):
    contest = make_contest(person("host"), [problem], end=-1, people=[user])
    for minutes, counted_in in ((-2, contest), (0, None)):
        body = {"problem": problem.slug, "source": f"print({minutes})"}
        extra = {ARRIVED_AT: (arrived_at := at(minutes))}
        if way == "page":
            signed_in.post(problem.get_absolute_url(), body, **extra)
        else:
            kind = "application/json"
            signed_in.post("/api/v1/submissions", body, kind, headers=bearer(user), **extra)
        stored = Submission.objects.latest("pk")
        assert (stored.contest, stored.created_at) == (counted_in, arrived_at)
