"""Background work: the computer's moves and hints, pars, reviews, and compiling the engines."""
