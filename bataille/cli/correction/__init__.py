"""Ce dont se sert `corriger`."""
