tapis = []
tapis.apend((7, 0))
