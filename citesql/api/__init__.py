"""The Python functions behind the commands, one module a group."""
