import time

debut = time.clock()
