"""The languages, as data files, and how source in them is read and made ready to run."""
