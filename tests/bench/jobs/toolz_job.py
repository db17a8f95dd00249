from toolz import curried as c

sales = [{"shop": i % 23, "item": f"i{i * 31 % 101}", "sum": i % 50} for i in range(40000)]
totals = c.pipe(sales, c.filter(lambda sale: sale["sum"] > 3), c.map(c.update_in(keys=["sum"], func=float)), c.groupby("shop"),
                c.valmap(c.compose(dict, c.reduceby("item", lambda total, sale: total + sale["sum"], init=0))))
print(c.topk(2, c.merge_with(sum, *totals.values()).items(), key=1), c.frequencies(c.pluck("shop", sales))[3])
