"""« Préparer le devoir » : un formulaire, son aperçu, et ce que l'on donne aux élèves."""
