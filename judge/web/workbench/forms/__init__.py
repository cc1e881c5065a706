"""The workbench's forms."""
