"""La table du navigateur : Python joue la partie, la page ne fait que la montrer."""
