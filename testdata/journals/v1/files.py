import os

import helper

os.mkdir("d")
out, log = open("d/out", "x"), open("log", "a")
for n in range(300):
    print(helper.double(n), file=out)
    log.write(".")
out.flush()
os.rename("d/out", "out")
source = open("out")
seen = [source.readline(), os.listdir("d"), os.stat("out").st_size, os.path.islink("out"), os.path.exists("none")]
with open("scrap", "w+b") as f:
    f.write(b"abcdef")
    f.truncate(3)
    os.fsync(f)
    f.seek(1)
    seen.append(f.read())
os.utime("scrap", (1, 2))
os.remove("scrap")
try:
    open("upload", "w").close()
except OSError as e:
    seen.append(str(e))
approve(seen)
print("the end", file=out, flush=True)
log.write("!")
seen, source.readlines()[-2:]
