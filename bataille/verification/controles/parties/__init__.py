"""De quoi juger les parties entières de n'importe quel programme."""
