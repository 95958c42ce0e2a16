tours = 0


def compter():
    tours += 1


compter()
