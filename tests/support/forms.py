"""Reads a page's forms, and sends them as a browser would."""

from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import urljoin

from django.test import Client


def client_of(user, **options):
    client = Client(**options)
    client.force_login(user)
    return client


@dataclass
class Form:
    client: object
    page: str
    action: str
    # By name: a list of values for each field that a browser would send.
    values: dict = field(default_factory=dict)
    # By name: "textarea", "select", or an input's type.
    kinds: dict = field(default_factory=dict)
    # By name: the value of each box, ticked or not.
    boxes: dict = field(default_factory=dict)
    # By their words: the attributes of each.
    buttons: dict = field(default_factory=dict)

    def send(self, button=None, follow=True, **changes):
        """A field that is set to None is left out, as an unticked box is."""
        pressed = self.buttons[button] if button else {}
        data = self.values | changes
        if "name" in pressed:
            data[pressed["name"]] = pressed.get("value") or ""
        return self.client.post(
            urljoin(self.page, pressed.get("formaction", self.action)),
            {name: value for name, value in data.items() if value is not None},
            follow=follow,
            headers={"Origin": "http://testserver", "Referer": f"http://testserver{self.page}"},
        )


class Reader(HTMLParser):
    def __init__(self, client, page):
        super().__init__()
        self.client, self.page, self.forms = client, page, []
        self.form = self.open = self.select = None
        self.text = ""

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form" and given.get("method") == "post":
            self.form = Form(self.client, self.page, given.get("action", ""))
            self.forms.append(self.form)
        if self.form is None:
            return
        kind, name = given.get("type", "text") if tag == "input" else tag, given.get("name")
        if tag in ("button", "textarea"):
            self.open, self.text = given, ""
        if kind == "submit":
            self.form.buttons[given["value"]] = given
        elif tag in ("input", "select", "textarea") and name:
            self.form.kinds[name] = kind
            if kind == "checkbox":
                self.form.boxes.setdefault(name, []).append(given.get("value", "on"))
            is_off = kind in ("checkbox", "radio") and "checked" not in given
            if tag == "input" and kind != "file" and not is_off:
                value = given.get("value", "on" * (kind == "checkbox"))
                self.form.values.setdefault(name, []).append(value)
        if tag == "select" and name:
            self.select = given
        if tag == "option" and self.select:
            chosen, is_multiple = self.form.values, "multiple" in self.select
            if is_multiple and "selected" in given:
                chosen.setdefault(self.select["name"], []).append(given["value"])
            elif not is_multiple and ("selected" in given or self.select["name"] not in chosen):
                chosen[self.select["name"]] = [given["value"]]

    def handle_data(self, data):
        self.text += data

    def handle_endtag(self, tag):
        if self.form and tag == "textarea":
            self.form.values[self.open["name"]] = [
                self.text.removeprefix("\n").replace("\n", "\r\n")
            ]
        elif self.form and tag == "button":
            self.form.buttons.setdefault(self.text.strip(), self.open)
        elif tag == "select":
            self.select = None
        elif tag == "form":
            self.form = None


def forms_in(reply):
    query = reply.request["QUERY_STRING"]
    reader = Reader(reply.client, reply.request["PATH_INFO"] + (f"?{query}" if query else ""))
    reader.feed(reply.text)
    return reader.forms


def form_with(reply, button):
    found = [each for each in forms_in(reply) if button in each.buttons]
    assert found, f"no {button!r} among {[list(each.buttons) for each in forms_in(reply)]}"
    return found[0]


def press(reply, button, **changes):
    return form_with(reply, button).send(button, **changes)


def say_yes(reply):
    """Answers the question that this reply asks."""
    [(form, words)] = [
        (form, words)
        for form in forms_in(reply)
        for words, button in form.buttons.items()
        if button.get("name") == "confirmed"
    ]
    return form.send(words)
