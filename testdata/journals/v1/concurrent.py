import asyncio
import queue
import threading
import time

seen, jobs = [], queue.SimpleQueue()


def work(n):
    time.sleep(n / 100)
    seen.append((n, jobs.get(timeout=9)))


async def one(n):
    seen.append(await wait(n))


threads = [threading.Thread(target=work, args=(n,)) for n in (3, 1, 2)]
for thread in threads:
    thread.start()
for n in range(3):
    time.sleep(0.015)
    jobs.put(n)
for thread in threads:
    thread.join()
await asyncio.gather(one(30), one(10), one(20), asyncio.sleep(0.015))
try:
    await asyncio.wait_for(wait(10**6), 0.01)
except TimeoutError:
    seen.append("late")
seen, await asyncio.gather(ask(seen), wait(20), ask("too"))
