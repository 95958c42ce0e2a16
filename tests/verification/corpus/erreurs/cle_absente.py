forces = {"Valet": 11, "Dame": 12, "Roi": 13}
print(forces["As"])
