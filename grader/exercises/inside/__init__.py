"""What runs inside the sandboxes of an exercise, under the name `_exercise`.

`calls` and `server` run in the solution's process, which can tamper with them, so nothing that they
say is trusted. `runners` runs a test file in a sandbox of its own. PyPy runs the first two as well,
so they keep to Python 3.9.
"""
