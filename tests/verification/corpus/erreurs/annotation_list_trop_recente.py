def poser(tas: list[int]):
    return tas.pop(0)


print(poser([7, 8]))
