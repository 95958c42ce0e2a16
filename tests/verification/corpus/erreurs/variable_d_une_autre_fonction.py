def preparer():
    enjeu = []
    print(enjeu)


preparer()
enjeu.append((7, 0))
