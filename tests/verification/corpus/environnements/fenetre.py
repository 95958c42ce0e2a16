from tkinter import *

fenetre = Tk()
fenetre.mainloop()
