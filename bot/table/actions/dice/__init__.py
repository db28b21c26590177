"""Dice for their own sake: rolls, odds, macros, the oracle and complications."""
