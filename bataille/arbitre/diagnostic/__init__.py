"""D'une contradiction du texte à sa cause et à son verdict."""
