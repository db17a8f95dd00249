import more_itertools as mi

numbers = [i * i % 1009 for i in range(60000)]
print(sum(map(max, mi.windowed(numbers, 5))), len(list(mi.unique_everseen(numbers))), mi.ilen(mi.split_when(numbers, lambda a, b: a > b)))
print(mi.ilen(mi.distinct_permutations("mississippi")), mi.ilen(mi.set_partitions(range(8))), mi.minmax(mi.collapse(mi.chunked(numbers, 7))))
