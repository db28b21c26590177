"""One function for each command: it reads options, applies rules to a `Play`, and returns a `Card`."""
