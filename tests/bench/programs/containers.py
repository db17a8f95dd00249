"""Dicts, sets, tuples, sorting, deques and heaps."""
import heapq
from collections import Counter, defaultdict, deque
def life(cells, steps):
    for _ in range(steps):
        near = Counter((x + i, y + j) for x, y in cells for i in (-1, 0, 1) for j in (-1, 0, 1))
        cells = {p for p, n in near.items() if n == 3 or n == 4 and p in cells}
    return len(cells)
def anagrams(words):
    groups, seen = defaultdict(list), {}
    for word in words:
        groups["".join(sorted(word))].append(word)
        seen[word] = seen.get(word, 0) + 1
    return sorted(groups.items(), key=lambda item: (-len(item[1]), item[0]))[0][0], len(seen)
def schedule(n):
    heap, window = [], deque()
    for i in range(n):
        heapq.heappush(heap, (i * 7919 % 1009, i))
        window.append(i)
        if len(heap) > 500:
            heapq.heappop(heap)
            window.popleft()
    return heap[0]
def pairs(depth):
    return (pairs(depth - 1), pairs(depth - 1)) if depth else None
print(life({(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)}, 400), anagrams([str(i * 37 % 50021) for i in range(120000)]), schedule(120000), len(pairs(19)))
