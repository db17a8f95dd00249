import random
import simpy

random.seed(1)
waits = []

def customer(env, counter):
    arrived = env.now
    with counter.request() as turn:
        if turn in (yield turn | env.timeout(8)):
            waits.append(env.now - arrived)
            yield env.timeout(random.expovariate(0.4))

def door(env, counter):
    for _ in range(8000):
        env.process(customer(env, counter))
        yield env.timeout(random.expovariate(1))

env = simpy.Environment()
env.process(door(env, simpy.Resource(env, capacity=3)))
env.run()
print(len(waits), round(sum(waits), 3))
