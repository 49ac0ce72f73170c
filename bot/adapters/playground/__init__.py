"""A chat in a local web page, on the same commands, screens and database as the real ones."""
