"""What commanders, riders and Staff can do."""
