"""D'un zip ou d'un dossier à ses rendus : quels fichiers vont ensemble."""
