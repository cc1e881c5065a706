from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta, timezone

import pytest
from django.db import connection

from judge.accounts.models import User
from judge.infra.prepared import Prepared
from judge.judging.submit import submit
from judge.submissions.models import Submission
from tests.support.factories import DOUBLER, make_user


@Prepared
def named(name):
    return User.objects.filter(username=name)


def test_each_call_reads_the_database_anew_with_its_own_arguments(db):
    first, second = make_user("first"), make_user("second")
    assert (named("first"), named("second"), named.first("third")) == ([first], [second], None)
    User.objects.filter(pk=first.pk).update(username="third")
    assert (named("first"), named.first("third")) == ([], first)


def test_it_is_built_for_the_first_call_alone(user):
    builds = []

    @Prepared
    def by_id(pk):
        builds.append(pk)
        return User.objects.filter(pk=pk)

    by_id(0)
    builds.clear()
    assert (by_id(user.pk), builds) == ([user], [])


def test_related_rows_come_along_with_their_types(user, problem, django_assert_num_queries):
    @Prepared
    def sent(problem_id, user_id):
        found = Submission.objects.filter(user=user_id, language="python", problem=problem_id)
        return found.filter(user__gte=user_id).select_related("current")

    stored = submit(make_user("other"), problem, "python", DOUBLER)
    with django_assert_num_queries(1):
        [found] = sent(problem.pk, stored.user_id)
        assert (found.created_at, found.judging.group_scores) == (stored.created_at, {})


@pytest.mark.parametrize("name", ["%s", "' OR ''='", "%", "é"])
def test_text_stays_text(user, name):
    assert named(name) == []
    User.objects.update(username=name)
    assert named(name) == [user]


def test_a_time_is_compared_as_a_moment_whatever_its_zone(user):
    joined_by = Prepared(lambda moment: User.objects.filter(date_joined__lte=moment))
    moment = user.date_joined.astimezone(timezone(timedelta(hours=9)))
    assert (joined_by(moment), joined_by(moment - timedelta.resolution)) == ([user], [])


def test_none_means_null(user):
    assert Prepared(lambda moment: User.objects.filter(last_login=moment))(None) == [user]


@pytest.mark.parametrize("number", [1 << 31, 1 << 63, -(10**30)])
def test_a_number_too_large_for_its_column_matches_nothing(user, number):
    assert Prepared(lambda pk: User.objects.filter(pk=pk))(number) == []


def test_a_query_that_would_keep_the_time_of_its_first_call_is_refused(db):
    with pytest.raises(TypeError, match="must take what changes as an argument"):
        Prepared(lambda: User.objects.filter(date_joined__lte=datetime.now(UTC)))()


def test_threads_get_their_own_rows(transactional_db):
    users = [make_user(f"user-{number}") for number in range(4)]

    def found_by(user):
        try:
            return {named.first(user.username) for _ in range(200)}
        finally:
            connection.close()

    with ThreadPoolExecutor(len(users)) as pool:
        assert list(pool.map(found_by, users)) == [{each} for each in users]
