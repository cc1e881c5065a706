"""The pages for sitting an exam, and for watching over one."""
