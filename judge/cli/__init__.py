"""The `cairn` command. Each subcommand is a module with a run() that returns the exit status."""
