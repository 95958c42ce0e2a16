def comparer(c1, c2):
    return c1[0] - c2[0]


print(comparer((7, 0)))
