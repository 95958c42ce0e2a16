from itertools import pairwise

print(list(pairwise(range(8))))
