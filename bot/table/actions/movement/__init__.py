"""What one character does: checks, falls, leaps, climbs, swims, runs and loads."""
