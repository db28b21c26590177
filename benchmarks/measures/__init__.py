"""Each module measures one thing, and yields its rows."""
