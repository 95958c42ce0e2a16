"""Des observations à la première contradiction."""
