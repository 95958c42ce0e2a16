tapis = []
tapis.empiler((7, 0))
