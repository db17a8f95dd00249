import sqlparse

script = "".join(f"select a.id, count(*) as n, case when b.x > {i} then 'hi' else 'lo' end from a join b on a.id = b.id where a.s like 'x%' group by 1;\n" for i in range(60))
print(sqlparse.format(script, reindent=True, keyword_case="upper")[-200:], len(sqlparse.split(script)))
