import hashlib
import jinja2

pages = {
    "base": "<title>{% block title %}Shop{% endblock %}</title>{% block body %}{% endblock %}",
    "list": """{% extends "base" %}{% macro price(p) %}{{ "%.2f"|format(p) }}{% endmacro %}{% block body %}
{% for kind, rows in items|groupby("kind") %}<h2>{{ kind|title }}</h2>{% for row in rows if row.price > 1 %}
<p class="{{ loop.cycle('odd', 'even') }}">{{ row.name|truncate(12) }}: {{ price(row.price) }}</p>{% endfor %}{% endfor %}{% endblock %}""",
}
items = [{"kind": f"kind {i % 7}", "name": f"<item> number {i}", "price": i / 8} for i in range(600)]
for _ in range(15):
    page = jinja2.Environment(loader=jinja2.DictLoader(pages), autoescape=True).get_template("list").render(items=items)
print(len(page), hashlib.md5(page.encode()).hexdigest())
