from sortedcontainers import SortedDict, SortedList

window, book, medians = SortedList(), SortedDict(), 0
prices = [i * 7919 % 10007 for i in range(50000)]
for i, price in enumerate(prices):
    window.add(price)
    book[price] = book.get(price, 0) + 1
    if i >= 3000:
        window.remove(prices[i - 3000])
        medians += window[1500]
print(medians, book.peekitem(100), sum(book[k] for k in book.irange(10, 500)))
