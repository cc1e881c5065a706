"""Problems in the database and in the file store: revisions, drafts and their files."""
