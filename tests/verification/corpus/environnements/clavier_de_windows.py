import msvcrt

msvcrt.getch()
