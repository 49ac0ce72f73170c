"""Stored things other than matches, as immutable values. Nothing here needs a database."""
