import random

coupe = random.randint(1, 32 / 2)
