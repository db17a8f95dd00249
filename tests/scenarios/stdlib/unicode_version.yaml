- name: "names, aliases and sequences are those of Unicode 15.1"
  script: |
    import re, unicodedata as u
    print(u.unidata_version, u.name("\u2ffc"), u.name("\u31ef"), u.name("\U0002ebf0"), u.name("\u1c89", None), u.name("\U00018b00"))
    print(ascii("\N{LATIN CAPITAL LETTER GHA}\N{vs17}\N{PADDING CHARACTER}"), u.name("\u01a2"), u.name("\0", None))
    for name in ["KEYCAP DIGIT ONE", "tamil syllable kssa", "shy", "ABACUS", "ZOMBIE", "ZWSP", "\u017fpace", b"space", "", "SPACE;20",
                 "HANGUL SYLLABLE GAG", "HANGUL SYLLABLE ", "CJK UNIFIED IDEOGRAPH-2EE5D", "CJK UNIFIED IDEOGRAPH-2EE5E",
                 "CJK UNIFIED IDEOGRAPH-", "CJK UNIFIED IDEOGRAPH-+4E00", "CJK COMPATIBILITY IDEOGRAPH-F900", "A" * 257]:
        for database in u, u.ucd_3_2_0:
            try:
                print(ascii(database.lookup(name)), end=" ")
            except KeyError as e:
                print(ascii(e), end=" ")
        print("|")
    for attempt in (lambda: eval(r"'\N{KEYCAP DIGIT ONE}'"), lambda: re.compile(r"\N{KEYCAP DIGIT ONE}"),
                    lambda: br"\N{KEYCAP DIGIT ONE}".decode("unicode_escape")):
        try:
            attempt()
        except Exception as e:
            print(type(e).__name__)
  stdout: |
    15.1.0 IDEOGRAPHIC DESCRIPTION CHARACTER SURROUND FROM RIGHT IDEOGRAPHIC DESCRIPTION CHARACTER SUBTRACTION CJK UNIFIED IDEOGRAPH-2EBF0 None KHITAN SMALL SCRIPT CHARACTER-18B00
    '\u01a2\U000e0100\x80' LATIN CAPITAL LETTER OI None
    '1\ufe0f\u20e3' KeyError("undefined character name 'KEYCAP DIGIT ONE'") |
    '\u0b95\u0bcd\u0bb7' KeyError("undefined character name 'tamil syllable kssa'") |
    '\xad' KeyError("undefined character name 'shy'") |
    '\U0001f9ee' '\U0001f9ee' |
    '\U0001f9df' '\U0001f9df' |
    '\u200b' KeyError("undefined character name 'ZWSP'") |
    KeyError("undefined character name '\u017fpace'") KeyError("undefined character name '\u017fpace'") |
    ' ' ' ' |
    KeyError("undefined character name ''") KeyError("undefined character name ''") |
    KeyError("undefined character name 'SPACE;20'") KeyError("undefined character name 'SPACE;20'") |
    '\uac01' '\uac01' |
    KeyError("undefined character name 'HANGUL SYLLABLE '") KeyError("undefined character name 'HANGUL SYLLABLE '") |
    '\U0002ee5d' '\U0002ee5d' |
    KeyError("undefined character name 'CJK UNIFIED IDEOGRAPH-2EE5E'") KeyError("undefined character name 'CJK UNIFIED IDEOGRAPH-2EE5E'") |
    KeyError("undefined character name 'CJK UNIFIED IDEOGRAPH-'") KeyError("undefined character name 'CJK UNIFIED IDEOGRAPH-'") |
    KeyError("undefined character name 'CJK UNIFIED IDEOGRAPH-+4E00'") KeyError("undefined character name 'CJK UNIFIED IDEOGRAPH-+4E00'") |
    '\uf900' '\uf900' |
    KeyError('name too long') KeyError('name too long') |
    SyntaxError
    PatternError
    UnicodeDecodeError
- name: "letters of later versions of Unicode have no case and no marks"
  script: |
    import re, unicodedata as u
    for c in "\u1c89\u1c8a\u0264\u019b\ua7cb\ua7dc\U00010d50\u0897\U000105c9\U0001ccd6":
        print(ascii([c.lower(), c.upper(), c.title(), c.casefold(), u.normalize("NFKD", c)]), u.combining(c), u.east_asian_width(c))
    print(re.match("(?i)\u0264", "\ua7cb"), re.match("(?i)(.)\\1", "\u1c89\u1c8a"))
  stdout: |
    ['\u1c89', '\u1c89', '\u1c89', '\u1c89', '\u1c89'] 0 N
    ['\u1c8a', '\u1c8a', '\u1c8a', '\u1c8a', '\u1c8a'] 0 N
    ['\u0264', '\u0264', '\u0264', '\u0264', '\u0264'] 0 N
    ['\u019b', '\u019b', '\u019b', '\u019b', '\u019b'] 0 N
    ['\ua7cb', '\ua7cb', '\ua7cb', '\ua7cb', '\ua7cb'] 0 N
    ['\ua7dc', '\ua7dc', '\ua7dc', '\ua7dc', '\ua7dc'] 0 N
    ['\U00010d50', '\U00010d50', '\U00010d50', '\U00010d50', '\U00010d50'] 0 N
    ['\u0897', '\u0897', '\u0897', '\u0897', '\u0897'] 0 N
    ['\U000105c9', '\U000105c9', '\U000105c9', '\U000105c9', '\U000105c9'] 0 N
    ['\U0001ccd6', '\U0001ccd6', '\U0001ccd6', '\U0001ccd6', '\U0001ccd6'] 0 N
    None None
- name: "normalising long runs of marks, Hangul and surrogates"
  script: |
    import unicodedata as u, zlib
    texts = ["a" + "\u0301\u0323\u0334" * 700 + "b", "\u0301\u0323", "\u1100\u1161\u11a8\u11a8\uac00\u11a7\uac00\u0301\u11a8", "\ud800\u0301e\u0301\udc00",
             "\u0b47\u0b3e\u0b47\u0334\u0b3e", "\u1e9b\u0323\ufdfa\u0344\u0958\u212b", "\U0002f868\u1b05\u1b35\u1b06\u2c7c"]
    for database in u, u.ucd_3_2_0:
        for form in "NFC", "NFD", "NFKC", "NFKD":
            results = [database.normalize(form, text) for text in texts]
            print(form, [len(r) for r in results], zlib.crc32(ascii(results).encode()), [u.is_normalized(form, t) for t in texts])
    names = {}
    exec("e\u0301" * 9000 + " = 1", {}, names)
    print(list(names) == ["\xe9" * 9000])
  stdout: |
    NFC [2101, 2, 7, 4, 4, 8, 4] 1377178454 [False, False, False, False, False, False, False]
    NFD [2102, 2, 11, 5, 5, 10, 6] 1005107059 [False, False, False, True, True, False, False]
    NFKC [2101, 2, 7, 4, 4, 24, 4] 364048774 [False, False, False, False, False, False, False]
    NFKD [2102, 2, 11, 5, 5, 27, 6] 75118599 [False, False, False, True, True, False, False]
    NFC [2101, 2, 7, 4, 4, 8, 4] 1057422358 [False, False, False, False, False, False, False]
    NFD [2102, 2, 11, 5, 5, 10, 5] 1163667947 [False, False, False, True, True, False, False]
    NFKC [2101, 2, 7, 4, 4, 24, 4] 578254905 [False, False, False, False, False, False, False]
    NFKD [2102, 2, 11, 5, 5, 27, 5] 3289347032 [False, False, False, True, True, False, False]
    True
