"""Action, Potestas and Torg, and converting a speed between the games."""
