"""The addresses that an LMS calls, and the pages that follow a launch."""
