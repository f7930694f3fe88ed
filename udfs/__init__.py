"""Numerics: arrays in, arrays out. Nothing here touches a connection, a file or the CLI."""
