"""Named queries: the header comment is the help, and each $parameter is an option."""
