"""The runs that all visitors share, and the workers that advance them."""
