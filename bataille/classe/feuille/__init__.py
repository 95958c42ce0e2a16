"""correction.csv : une ligne par élève, que le professeur complète dans son tableur."""
