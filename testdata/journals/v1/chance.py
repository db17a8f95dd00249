import datetime
import os
import random
import sys
import time
import uuid

words = "the quick brown fox jumps over a lazy dog".split()
seen = [hash("a"), hash(b"a"), hash(("a", 1.5, None)), list(set(words)), list(frozenset(range(0, 900, 70)) | {"x"})]
seen += [random.random(), random.sample(words, 3), random.randrange(10**30), os.urandom(4), uuid.uuid4(), os.getpid()]
seen += [time.time_ns(), datetime.datetime.now(), dict(os.environ), sys.argv, input()]
time.sleep(0.01)
seen.append(time.monotonic())
print(ascii(seen))
approve(ascii(seen))
print(input(), random.random(), set(words) - {"fox"})
