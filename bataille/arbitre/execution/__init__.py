"""D'un programme qui tourne aux clichés de ses tas."""
