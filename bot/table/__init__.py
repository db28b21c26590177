"""One table's state and the actions on it. Knows neither Discord nor SQL."""
