"""What is done with the models: each experiment advances a small piece at a time."""
