"""The one path that every command and button takes: lock, apply, commit, unlock."""
