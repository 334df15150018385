"""Parts of the view that actions and cards share."""
