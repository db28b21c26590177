"""SQLite: the file and its migrations, the writer, the log, and the cache of tables. Knows no Discord."""
