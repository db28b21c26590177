"""Just enough of Discord's gateway and REST API to drive a real bot process at full speed."""
