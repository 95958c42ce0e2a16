JEU = list(range(32))
