"""Pour le professeur : le sujet à distribuer, et la correction de ce qui revient."""
