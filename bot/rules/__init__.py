"""Each game's rules: pure functions over the figures in `data/`, with typed results."""
