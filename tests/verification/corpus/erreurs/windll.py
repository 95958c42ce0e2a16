import ctypes

ctypes.windll.kernel32.SetConsoleTitleW("Bataille")
