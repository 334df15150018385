"""What is wrong with a pack, or unusual in it."""
