"""Each limit that the manual states, tried from both sides while another table plays."""
