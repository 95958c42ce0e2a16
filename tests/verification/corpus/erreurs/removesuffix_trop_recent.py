carte = "Roi de pique"
print(carte.removesuffix(" de pique"))
