"""What `python -m` runs for the module of the same name."""
