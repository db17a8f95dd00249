import time

seen = [given, input()]
note = seen.append
#---
seen.append("raises")
raise KeyError(input())
#---
seen.append("sleeps")
time.sleep(9)
#---
seen.append("stops")
stop()
#---
while True:
    seen.append(send())
#---
while True:
    print(len(seen))
    seen.append(0)
#---
seen.append(approve(len(seen)))
seen
