"""Slash commands: options in, one order out."""
