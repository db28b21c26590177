"""Everything that moves the clock: time, rest, travel and chases."""
