import os

print("Les scores vont dans", os.environ["HOMEDRIVE"])
