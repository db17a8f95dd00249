import idna

names = [f"{word}{i}.example" for i in range(500) for word in ("bücher", "παράδειγμα", "пример", "Straße")]
encoded = [idna.encode(name, uts46=True) for name in names]
print(encoded[-4:], sum(len(idna.decode(name)) for name in encoded))
