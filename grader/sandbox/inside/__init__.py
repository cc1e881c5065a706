"""The sandbox's own side, run by the solutions' interpreter under the name `_cairn`.

Only the standard library and relative imports are available. Every import makes each fork dearer.
"""
