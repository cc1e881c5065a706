"""What keeps work from being lost: merging edits, confirming, and failed or repeated forms."""
