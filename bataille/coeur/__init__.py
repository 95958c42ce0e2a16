"""Le cœur : les piles, les files et les règles. Il ne connaît ni écran, ni fichier."""
