tour = 1
print("Tour " + tour)
