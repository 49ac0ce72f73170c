"""Running tournaments. They listen to the referee, which knows nothing of them."""
