"""Searches over grids and graphs, tables of lists, and scanning text."""
import heapq
from collections import deque
def flood(size):
    walls = {(x, y) for x in range(size) for y in range(size) if (x * 31 + y * 17) % 7 == 3}
    distance, queue = {(0, 0): 0}, deque([(0, 0)])
    while queue:
        x, y = queue.popleft()
        for dx, dy in (0, 1), (1, 0), (0, -1), (-1, 0):
            nx, ny = x + dx, y + dy
            if 0 <= nx < size and 0 <= ny < size and (nx, ny) not in walls and (nx, ny) not in distance:
                distance[nx, ny] = distance[x, y] + 1
                queue.append((nx, ny))
    return len(distance)
def routes(n):
    edges = [[((v * k + 1) % n, v * k % 13 + 1) for k in (2, 3, 7)] for v in range(n)]
    best, heap = [float("inf")] * n, [(0, 0)]
    while heap:
        cost, v = heapq.heappop(heap)
        if cost < best[v]:
            best[v] = cost
            for w, length in edges[v]:
                heapq.heappush(heap, (cost + length, w))
    return best[n // 2]
def common(a, b):
    table = [[0] * (len(b) + 1) for _ in range(len(a) + 1)]
    for i, x in enumerate(a):
        for j, y in enumerate(b):
            table[i + 1][j + 1] = table[i][j] + 1 if x == y else max(table[i][j + 1], table[i + 1][j])
    return table[-1][-1]
def tokens(text):
    found, i = [], 0
    while i < len(text):
        start = i
        while i < len(text) and text[i].isalnum():
            i += 1
        if i > start:
            found.append(text[start:i])
        elif text[i] in "()+*":
            found.append(text[i])
        i += i == start
    return len(found)
print(flood(260), routes(40000), common("abcde" * 140, "badec" * 140), tokens("(width + 12) * rate2 " * 20000))
