"""A worker that finishes while a page is being made."""

import itertools

from django.db import connection, transaction


def pages_overtaken(get, finish):
    """Yields the page once for each of its queries, with `finish` called just before that query."""
    for place in itertools.count():
        queries, has_finished = itertools.count(), False

        def overtake(execute, *arguments, queries=queries, place=place):
            nonlocal has_finished
            if next(queries) == place:
                finish()
                has_finished = True
            return execute(*arguments)

        with transaction.atomic(), connection.execute_wrapper(overtake):
            page = get().text
            transaction.set_rollback(True)
        if not has_finished:
            return
        yield page


def last_pages(get, finish, part):
    """Those of them on which the element `part` does not ask again."""
    pages = [each for each in pages_overtaken(get, finish) if not asks_again(each, part)]
    assert pages
    return pages


def asks_again(page, part):
    return "hx-get" in page.split(f'<div id="{part}"')[1].partition(">")[0]
