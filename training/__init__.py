"""Scripts that make the engines' learnt data."""
