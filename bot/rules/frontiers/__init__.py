"""Star Frontiers: Alpha Dawn movement, with the Zebulon Sunset house rules."""
