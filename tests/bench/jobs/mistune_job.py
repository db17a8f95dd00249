import hashlib
import mistune

text = "".join(f"# Note {i}\n\n> A quote with ~~struck~~ and _slanted_ words.\n\n- a <b>\n  - [link](/to/{i})\n\n```py\nx = {i}\n```\n\n" for i in range(1200))
page = mistune.html(text)
print(len(page), hashlib.md5(page.encode()).hexdigest())
