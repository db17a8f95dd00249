import hashlib
import markdown

text = "".join(f"## Part {i}\n\nSome *slanted*, **bold** and `coded` [text](/to/{i}).\n\n1. one\n2. two\n\n| a | b |\n|---|---|\n| {i} | x |\n\n" for i in range(250))
page = markdown.markdown(text, extensions=["markdown.extensions.tables", "markdown.extensions.toc"])
print(len(page), hashlib.md5(page.encode()).hexdigest())
