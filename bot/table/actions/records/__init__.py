"""What is kept: the log and its journal, imports and exports, and forgetting."""
