"""What fighters and Staff can do."""
