max = 500
print(max(7, 3))
