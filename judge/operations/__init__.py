"""What an operator needs: migrations, backups, and the state of the site."""
