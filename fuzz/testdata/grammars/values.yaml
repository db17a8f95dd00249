# Arithmetic and control flow on built-in values, in a generator.
frames:
  - text: |
      def main(a, b, c):
       yield
       S
       print(a, b, c)
      g = main(5, -2, 0.5)
      next(g)
      try:
       for n in range(999): print('yielded', g.send(n % 4))
      except StopIteration: pass
leaves:
  V: [a, b, c]
  O: ["+", "-", "/", "//", "%", "&", "|", "^", "==", "!=", "<", ">=", "and", "or", "in"]
  E: [a, b, c, a, b, "0", "1", "(-3)", "7", "2.5", "(-0.0)", "9223372036854775807", "(-9223372036854775808)", "True", "None", "'xé'", "[1, 2]", "(3,)"]
  S: ["V = E", "V = E", "V += E", "V, V = E, E", "V, *V = E", "print(E)", "print(E, E)", "yield E"]
forms:
  E: ["(E O E)", "(E O E)", "(V O V)", "(V O E)", "(E < E <= E)", "(E if E else E)", "(not E)", "(-E)", "[E, *[E]]", "(E, E)",
      "[E, E, E][E:E]", "[E, E][E]", "min(E, E)", "abs(E)", "len(str(E))", "(yield E)", "(yield E)", "(V := E)", "f'{ E!r:>4}'",
      "{1: E}.get(E)", "(lambda p, q=1: (p, q))(E, q=E)", "[i O a for i in range(3) if i != b]", "divmod(E, E)", "(E * 2)",
      "(E >> 3)", "isinstance(E, int)"]
  S:
    - "if E:\n S\nelse:\n S"
    - "for V in [E, E]:\n S\n if E: break\nelse:\n S"
    - "try:\n S\nfinally:\n S"
    - "match E:\n case [V, *_] if E:\n  S\n case int(a) | str(a) if E: pass\n case _:\n  S"
