from random import *
p=sample(range(52),52)
a=p[:26];b=p[26:];t=[]
while a and b:
    x=a.pop(0);y=b.pop(0)
    t+=[x,y]
    if x%13>y%13:
        shuffle(t)
        a+=t;t=[]
    elif x%13<y%13:
        shuffle(t)
        b+=t;t=[]
    elif a and b:
        t+=[a.pop(0)]
        t+=[b.pop(0)]
