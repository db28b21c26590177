"""jetboots: dice and movement rules for a party that is remembered."""
