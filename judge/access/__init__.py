"""Who may see what, and when. Pages, the API, streams, downloads and statistics all ask here."""
