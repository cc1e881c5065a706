"""The form that filters and sorts the list of problems."""

from django import forms

from judge.standings import problem_lists

STATES = {
    "": "Any status",
    problem_lists.NEW: "New",
    problem_lists.TRIED: "Tried",
    problem_lists.SOLVED: "Solved",
    problem_lists.BOOKMARKED: "Bookmarked",
}
ORDERS = {
    "rating": "Easiest first",
    "-rating": "Hardest first",
    "title": "A to Z",
    "-title": "Z to A",
    "newest": "Newest first",
}


class Filters(forms.Form):
    q = forms.CharField(label="The search", required=False, max_length=200)
    tag = forms.CharField(label="The tag", required=False, max_length=100)
    min = forms.IntegerField(
        label="The lowest rating", required=False, min_value=0, max_value=10_000
    )
    max = forms.IntegerField(
        label="The highest rating", required=False, min_value=0, max_value=10_000
    )
    status = forms.ChoiceField(label="The status", required=False, choices=STATES.items())
    sort = forms.ChoiceField(label="The order", required=False, choices=ORDERS.items())

    def query(self) -> problem_lists.Query:
        """The search that the filters ask for. An invalid one is ignored, and the page says so."""
        self.is_valid()
        values = self.cleaned_data
        return problem_lists.Query(
            values.get("q", ""),
            values.get("tag", ""),
            values.get("min"),
            values.get("max"),
            values.get("status", ""),
            values.get("sort") or "rating",
        )
