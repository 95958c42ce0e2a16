tas = [(7, 0), (3, 1)]
carte = tas.pop
print(carte[0])
