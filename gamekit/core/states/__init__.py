"""A gk.State, its piles and secrets, and what each player knows of them."""
