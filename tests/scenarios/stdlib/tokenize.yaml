- name: "tokenize gives comments, line ends and the parts of f-strings"
  script: |
    import io, tokenize
    source = 'if é:  # c\r\n\tx = (1,\n\n 0_1) \\\n + """a\nb"""\nf"{{a{x!r:>{w}}\\N{DASH}b" $'
    tokens = list(tokenize.generate_tokens(io.StringIO(source, newline="").readline))
    for t in tokens:
        print(tokenize.tok_name[t.exact_type], *map(repr, t[1:]))
    print(tokens[0], repr(tokenize.untokenize(tokens)), repr(tokenize.untokenize(t[:2] for t in tokens)))
  stdout: |
    NAME 'if' (1, 0) (1, 2) 'if é:  # c\r\n'
    NAME 'é' (1, 3) (1, 4) 'if é:  # c\r\n'
    COLON ':' (1, 4) (1, 5) 'if é:  # c\r\n'
    COMMENT '# c' (1, 7) (1, 10) 'if é:  # c\r\n'
    NEWLINE '\r\n' (1, 10) (1, 12) 'if é:  # c\r\n'
    INDENT '\t' (2, 0) (2, 1) '\tx = (1,\n'
    NAME 'x' (2, 1) (2, 2) '\tx = (1,\n'
    EQUAL '=' (2, 3) (2, 4) '\tx = (1,\n'
    LPAR '(' (2, 5) (2, 6) '\tx = (1,\n'
    NUMBER '1' (2, 6) (2, 7) '\tx = (1,\n'
    COMMA ',' (2, 7) (2, 8) '\tx = (1,\n'
    NL '\n' (2, 8) (2, 9) '\tx = (1,\n'
    NL '\n' (3, 0) (3, 1) '\n'
    NUMBER '0_1' (4, 1) (4, 4) ' 0_1) \\\n'
    RPAR ')' (4, 4) (4, 5) ' 0_1) \\\n'
    PLUS '+' (5, 1) (5, 2) ' + """a\n'
    STRING '"""a\nb"""' (5, 3) (6, 4) ' + """a\nb"""\n'
    NEWLINE '\n' (6, 4) (6, 5) 'b"""\n'
    DEDENT '' (7, 0) (7, 0) 'f"{{a{x!r:>{w}}\\N{DASH}b" $'
    FSTRING_START 'f"' (7, 0) (7, 2) 'f"{{a{x!r:>{w}}\\N{DASH}b" $'
    FSTRING_MIDDLE '{' (7, 2) (7, 3) 'f"{{a{x!r:>{w}}\\N{DASH}b" $'
    FSTRING_MIDDLE 'a' (7, 4) (7, 5) 'f"{{a{x!r:>{w}}\\N{DASH}b" $'
    LBRACE '{' (7, 5) (7, 6) 'f"{{a{x!r:>{w}}\\N{DASH}b" $'
    NAME 'x' (7, 6) (7, 7) 'f"{{a{x!r:>{w}}\\N{DASH}b" $'
    EXCLAMATION '!' (7, 7) (7, 8) 'f"{{a{x!r:>{w}}\\N{DASH}b" $'
    NAME 'r' (7, 8) (7, 9) 'f"{{a{x!r:>{w}}\\N{DASH}b" $'
    COLON ':' (7, 9) (7, 10) 'f"{{a{x!r:>{w}}\\N{DASH}b" $'
    FSTRING_MIDDLE '>' (7, 10) (7, 11) 'f"{{a{x!r:>{w}}\\N{DASH}b" $'
    LBRACE '{' (7, 11) (7, 12) 'f"{{a{x!r:>{w}}\\N{DASH}b" $'
    NAME 'w' (7, 12) (7, 13) 'f"{{a{x!r:>{w}}\\N{DASH}b" $'
    RBRACE '}' (7, 13) (7, 14) 'f"{{a{x!r:>{w}}\\N{DASH}b" $'
    FSTRING_MIDDLE '' (7, 14) (7, 14) 'f"{{a{x!r:>{w}}\\N{DASH}b" $'
    RBRACE '}' (7, 14) (7, 15) 'f"{{a{x!r:>{w}}\\N{DASH}b" $'
    FSTRING_MIDDLE '\\N{DASH}' (7, 15) (7, 23) 'f"{{a{x!r:>{w}}\\N{DASH}b" $'
    FSTRING_MIDDLE 'b' (7, 23) (7, 24) 'f"{{a{x!r:>{w}}\\N{DASH}b" $'
    FSTRING_END '"' (7, 24) (7, 25) 'f"{{a{x!r:>{w}}\\N{DASH}b" $'
    OP '$' (7, 26) (7, 27) 'f"{{a{x!r:>{w}}\\N{DASH}b" $'
    NEWLINE '' (7, 27) (7, 28) 'f"{{a{x!r:>{w}}\\N{DASH}b" $'
    ENDMARKER '' (8, 0) (8, 0) ''
    TokenInfo(type=1 (NAME), string='if', start=(1, 0), end=(1, 2), line='if é:  # c\r\n') 'if é:  # c\r\n\tx = (1,\n\n\t0_1) \\\n + """a\nb"""\nf"{{a{x!r:>{w}}\\N{DASH}b" $' 'if é :# c\r\n\tx =(1 ,\n\n\t0_1 )+"""a\nb"""\nf"{{a{x !r :>{w }}\\N{DASH}b"$'
- name: "tokenize reads no further than it is asked, and fails where the fault is"
  script: |
    import tokenize
    lines = iter(["a\n", "'b\n"])
    tokens = tokenize.generate_tokens(lines.__next__)
    print(next(tokens).string, next(tokens).end, list(lines))
    for source in "(\n1", "x\n'''a\n", "'a", "0b2", "x\\ y", "if x:\n  a\n b", "f'{a}}'", "f'a", "a\0":
        try:
            list(tokenize.generate_tokens(iter(source.splitlines(True)).__next__))
        except (tokenize.TokenError, SyntaxError) as e:
            print(repr(e))
  stdout: |
    a (1, 2) ["'b\n"]
    TokenError('unexpected EOF in multi-line statement', (2, 0))
    TokenError('EOF in multi-line string', (2, 1))
    TokenError('unterminated string literal (detected at line 1)', (1, 1))
    TokenError("invalid digit '2' in binary literal", (1, 3))
    TokenError('unexpected character after line continuation character', (1, 5))
    IndentationError('unindent does not match any outer indentation level', ('<string>', 3, 3, ' b', None, None))
    TokenError("f-string: single '}' is not allowed", (1, 6))
    TokenError('unterminated f-string literal (detected at line 1)', (1, 1))
    TokenError('source code cannot contain null bytes', (1, 0))
- name: "tokenize honours a byte order mark and a coding line"
  script: |
    import io, tokenize
    for data in b"\xef\xbb\xbfx\r\n", b"#!a\n# coding: Latin_1\n'\xe9'", b"x\n# coding: no", b"# coding: no", b"\xff", b"":
        try:
            tokens = list(tokenize.tokenize(io.BytesIO(data).readline))
            print(tokenize.detect_encoding(io.BytesIO(data).readline), tokens[0].string, tokenize.untokenize(tokens))
        except SyntaxError as e:
            print(e)
    with open("a.py", "wb") as f:
        f.write(b"# coding: cp1252\r\n'\x80'")
    with tokenize.open("a.py") as f:
        print(f.encoding, f.mode, repr(f.read()))
  stdout: |
    ('utf-8-sig', [b'x\r\n']) utf-8 b'x\r\n'
    ('iso-8859-1', [b'#!a\n', b'# coding: Latin_1\n']) iso-8859-1 b"#!a\n# coding: Latin_1\n'\xe9'"
    ('utf-8', [b'x\n']) utf-8 b'x\n# coding: no'
    unknown encoding: no
    invalid or missing encoding declaration
    ('utf-8', []) utf-8 b''
    cp1252 r "# coding: cp1252\n'€'"
