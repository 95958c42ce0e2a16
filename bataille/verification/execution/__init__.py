"""D'un programme qui tourne aux mouvements de ses tas."""
