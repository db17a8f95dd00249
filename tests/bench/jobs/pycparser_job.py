import hashlib
from pycparser import c_generator, c_parser

source = "typedef struct { int n; char *s; } item;\n" + "".join(
    f"static int f{i}(item *p, int k) {{ int t = 0; for (int j = 0; j < k; j++) t += p[j].n * {i} + (p->s[0] == 'x'); return t; }}\n" for i in range(300))
text = c_generator.CGenerator().visit(c_parser.CParser().parse(source))
print(len(text), hashlib.md5(text.encode()).hexdigest())
