- name: "stringprep's sets"
  script: |
    import stringprep
    for char in " \0\xa0\xad\u0221\u0340\u05d0\u0600\u2028\u2ff0\ud800\ue000\ufffd\U000e0001\U0010ffffa":
        print(ascii(char), [name[9:] for name in dir(stringprep) if name.startswith("in_table") and getattr(stringprep, name)(char)])
  stdout: |
    ' ' ['c11', 'c11_c12']
    '\x00' ['c21', 'c21_c22']
    '\xa0' ['c11_c12', 'c12']
    '\xad' ['b1']
    '\u0221' ['a1']
    '\u0340' ['c8']
    '\u05d0' ['d1']
    '\u0600' ['a1']
    '\u2028' ['c21_c22', 'c22']
    '\u2ff0' ['c7']
    '\ud800' ['c5', 'd2']
    '\ue000' ['c3', 'd2']
    '\ufffd' ['c6']
    '\U000e0001' ['c9']
    '\U0010ffff' ['c4']
    'a' ['d2']
- name: "stringprep's mappings"
  script: |
    from stringprep import map_table_b2, map_table_b3
    for char in "Aa\xdf\xb5\u0130\u2121\u1e9e\U0001d400":
        print(ascii((char, map_table_b2(char), map_table_b3(char))))
  stdout: |
    ('A', 'a', 'a')
    ('a', 'a', 'a')
    ('\xdf', 'ss', 'ss')
    ('\xb5', '\u03bc', '\u03bc')
    ('\u0130', 'i\u0307', 'i\u0307')
    ('\u2121', 'tel', 'tel')
    ('\u1e9e', '\u1e9e', '\u1e9e')
    ('\U0001d400', 'a', 'a')
- name: "domain names are prepared as in Unicode 3.2"
  script: |
    for name in "fa\xdf.de", "\u1d2c\xe9", "\u10a0.ge", "\xe9\u0600", "a\xad\xe9", "\xe9\u2028":
        try:
            print(name.encode("idna"))
        except UnicodeError as error:
            print(ascii(str(error)))
  stdout: |
    b'fass.de'
    b'xn--9ca385l'
    b'xn--7md.ge'
    b'xn--9ca02x'
    b'xn--a-bga'
    "'idna' codec can't encode character '\\u2028' in position 1: Invalid character '\\u2028'"
