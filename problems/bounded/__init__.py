"""Work on users' text, in other processes and with a limit on its time.

A lexer or a parser can take minutes over a few kilobytes, and a thread cannot be stopped.
"""
