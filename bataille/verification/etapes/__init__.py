"""Les six étapes du sujet : la première qui reste à écrire, ou qui est fausse."""
