"""The preview, and the links that a teacher hands out."""

import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from judge.accounts.models import SignInLink, User
from judge.accounts.tokens import issue_sign_in_token
from tests.support.factories import PASSWORD, make_problem, work_off
from tests.support.forms import client_of, form_with, press, say_yes
from tests.support.groups import at, person, sent

PLAIN = "Name,Email\nZoë One,z@example.org\nRené Two,r@example.org\n"


def fields_on(page):
    return form_with(page, "Update the preview").values


@pytest.fixture
def post(client, classroom):
    def post(page=None, **changes):
        fields = fields_on(page) if page else {}
        # Without it, sending the same form again reaches the view.
        fields.pop("csrfmiddlewaretoken", None)
        return client.post(f"/classes/{classroom.pk}/roster/", fields | changes, follow=True)

    return post


def links_on(page):
    return re.findall(r"/welcome/[-\w]+/", page.text)


def names_in(classroom):
    return sorted(classroom.enrolments.values_list("name", flat=True))


def choose_password(link, password=PASSWORD):
    (student := Client()).post(link, {"password1": password, "password2": password})
    return student


def test_the_preview_makes_nothing_and_confirming_again_adds_nobody(post, classroom):
    preview = post(file=SimpleUploadedFile("class.csv", PLAIN.encode("cp1252")))
    assert ("zoe.one" in preview.text, "check the names" in preview.text) == (True, True)
    assert User.objects.count() == 1
    (link,) = links_on(post(preview, confirm="yes", row=2))
    assert links_on(post(preview, confirm="yes", row=2)) == [link]
    assert "Nothing is made yet: the columns or the class" in post(preview, confirm="yes").text
    assert names_in(classroom) == ["Zoë One"]


def test_the_teacher_corrects_the_guess_and_sees_the_result_before_it_counts(post, classroom):
    preview = post(text="Kin\tCalled\nOne\tZoë\nTwo\tRené\nThree\tLeft")
    assert [*map(fields_on(preview).get, ("column_1", "column_2"))] == [
        ["first_name"],
        ["last_name"],
    ]
    assert "check their order" in preview.text
    changes = {"column_1": "last_name", "column_2": "first_name", "header_row": 1, "row": [1, 2, 3]}
    corrected = post(preview, confirm="yes", **changes)
    assert (names_in(classroom), fields_on(corrected)["row"]) == ([], ["2", "3"])
    post(corrected, confirm="yes")
    assert names_in(classroom) == ["René Two", "Zoë One"]


def test_a_choice_of_columns_that_names_nobody_keeps_the_roster(post):
    refused = post(post(text=PLAIN), column_1="", column_2="")
    assert (refused.status_code, fields_on(refused)["text"]) == (422, [PLAIN.replace("\n", "\r\n")])


def test_the_teacher_overrules_doubts_and_matches_but_not_faults(post, send, classroom):
    send("A One")
    preview = post(text="Name,Email\nA One,\nTest Student,\nBad,nowhere")
    assert "row" not in fields_on(preview)
    post(preview, confirm="yes", row=[2, 3, 4])
    assert names_in(classroom) == ["A One", "A One", "Test Student"]
    classroom.enrolments.all().delete()
    post(post(text="Test Student"), confirm="yes", row=1, same=1)
    assert classroom.enrolments.get().user.username == "test.student"


def test_printed_links_last_until_they_are_used_replaced_or_old(post, client, classroom):
    address = f"/classes/{classroom.pk}/links/"
    slips = post(post(text=PLAIN), confirm="yes")
    first, second = printed = links_on(slips)
    assert links_on(client.get(slips.redirect_chain[-1][0])) == printed
    assert links_on(client.post(address, follow=True)) == printed
    assert "Year 11" in choose_password(first).get("/classes/").text
    assert (Client().get(first).status_code, links_on(client.get(address))) == (404, [second])
    (third,) = links_on(replaced := say_yes(client.post(address, {"replace": "yes"})))
    assert [Client().get(each).status_code for each in (second, third)] == [404, 200]
    press(replaced, "Undo")
    assert [Client().get(each).status_code for each in (second, third)] == [200, 404]
    SignInLink.objects.update(expires_at=at(-1))
    assert (Client().get(second).status_code, links_on(client.get(address))) == (404, [])


def test_a_student_who_forgot_gets_a_link_and_is_not_locked_out_by_it(post, client, classroom):
    student = choose_password(*links_on(post(post(text="A One"), confirm="yes")))
    form = {"only": classroom.enrolments.get().pk}
    (link,) = links_on(client.post(f"/classes/{classroom.pk}/links/", form, follow=True))
    assert student.get("/classes/").status_code == 200
    assert User.objects.get(username="a.one").check_password(PASSWORD)
    assert SignInLink.objects.get().expires_at < at(3 * 24 * 60)
    choose_password(link, PASSWORD + "2")
    assert User.objects.get(username="a.one").check_password(PASSWORD + "2")


@pytest.mark.parametrize("role", ["is_author", "is_teacher", "is_superuser"])
def test_a_role_ends_the_teachers_link_and_their_right_to_one(post, client, classroom, role):
    (link,) = links_on(post(post(text="A One"), confirm="yes"))
    student, address = classroom.enrolments.get(), f"/classes/{classroom.pk}/links/"
    setattr(student.user, role, True)
    student.user.save()
    assert Client().get(link).status_code == 404
    admins = issue_sign_in_token(student.user)
    student.user.save()
    assert links_on(client.post(address, {"only": student.pk}, follow=True)) == []
    assert Client().get(f"/welcome/{admins}/").status_code == 200


def test_an_admins_link_is_neither_shown_nor_replaced_unasked(send, client, classroom):
    send("A One")
    admins = f"/welcome/{issue_sign_in_token(User.objects.get(username='a.one'))}/"
    address = f"/classes/{classroom.pk}/links/"
    question = client.post(address)
    assert "stops working for A One" in question.text
    assert (links_on(client.get(address)), Client().get(admins).status_code) == ([], 200)
    assert len(links_on(say_yes(question))) == 1


def test_namesakes_are_told_apart_wherever_the_teacher_sees_them(send, client, classroom, slot):
    send("Name,Student ID,Email\nA One,1701,\nA One,,a@example.org\nA One,,\nB Two,1702,")
    homework = classroom.assignments.create(title="Week 1", opens_at=at(-9), due_at=at(9))
    homework.exercises.create(problem=(problem := make_problem()), position=0)
    source = "".join(f"x = max(x, {n}) + len(str(x)[{n}:]) {'+ 1' * n}\n" for n in range(6))
    for each in classroom.enrolments.all():
        homework.extensions.create(enrolment=each, due_at=at(99))
        sent(each.user, problem, at(-1), "AC", source=source)
    base, work = classroom.get_absolute_url(), homework.get_absolute_url()
    client.post(f"{base}links/")
    client.get(f"{work}similarity/")
    work_off(slot)
    pages = [base + each for each in ("students/", "gradebook/", "links/")]
    for page in pages + [work + each for each in ("gradebook/", "extensions/", "similarity/")]:
        text = re.sub("<option.*</option>", "", client.get(page).text)
        assert set(re.findall(r">(A One[^<]*|B Two[^<]*)<", text)) == {
            "A One (1701)",
            "A One (a@example.org)",
            "A One (a.one3)",
            "B Two",
        }, page


def test_an_admin_is_asked_before_ending_a_printed_slip_and_can_undo_that(post):
    (slip,) = links_on(post(post(text="A One"), confirm="yes"))
    admin = client_of(person("admin", is_superuser=True))
    form = {"action": "make_password_links", "_selected_action": SignInLink.objects.get().user_id}
    question = admin.post("/admin/accounts/user/", form)
    assert ("stops working for a.one" in question.text, Client().get(slip).status_code) == (
        True,
        200,
    )
    (new,) = links_on(say_yes(question))
    assert [Client().get(each).status_code for each in (slip, new)] == [404, 200]
    press(admin.get("/changes/"), "Undo")
    assert [Client().get(each).status_code for each in (slip, new)] == [200, 404]
