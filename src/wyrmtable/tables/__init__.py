"""Tables: seats, commands, the log and rewinding. Only `store` does I/O."""
