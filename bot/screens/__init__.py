"""Pure functions from what a viewer may know to a `Screen`: text and buttons, as data."""
