for rang in range(32 / 2):
    print(rang)
