tapis = []
tapi.append((7, 0))
