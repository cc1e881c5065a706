"""The state of the site, for admins and for monitors."""
