- name: "dumps and its options"
  script: |
    import json
    def attempt(f, *args, **kwargs):
        try:
            print(repr(f(*args, **kwargs)))
        except Exception as e:
            print(f"{type(e).__name__}: {e}")

    value = {"b": [1, 2.5, None, True, (), {}], "a": "é\U0001f600\n\"", 3: float("inf"), None: 10**20}
    print(json.dumps(value), json.dumps(value, ensure_ascii=False, separators=(",", ":")), sep="\n")
    print(json.dumps({"b": [1, {"z": 0, "y": []}], "a": {1}}, indent=2, sort_keys=True, default=list))
    loop = []
    loop.append(loop)
    attempt(json.dumps, loop)
    attempt(json.dumps, value, sort_keys=True)
    attempt(json.dumps, value, allow_nan=False)
    attempt(json.dumps, {(1,): 2})
    attempt(json.dumps, {(1,): 2}, skipkeys=True)
    attempt(json.dumps, b"")
  stdout: |
    {"b": [1, 2.5, null, true, [], {}], "a": "\u00e9\ud83d\ude00\n\"", "3": Infinity, "null": 100000000000000000000}
    {"b":[1,2.5,null,true,[],{}],"a":"é😀\n\"","3":Infinity,"null":100000000000000000000}
    {
      "a": [
        1
      ],
      "b": [
        1,
        {
          "y": [],
          "z": 0
        }
      ]
    }
    ValueError: Circular reference detected
    TypeError: '<' not supported between instances of 'int' and 'str'
    ValueError: Out of range float values are not JSON compliant: inf
    TypeError: keys must be str, int, float, bool or None, not tuple
    '{}'
    TypeError: Object of type bytes is not JSON serializable
- name: "loads and its errors"
  script: |
    import json
    def attempt(f, *args, **kwargs):
        try:
            print(repr(f(*args, **kwargs)))
        except Exception as e:
            print(f"{type(e).__name__}: {e}")

    for text in ' {"a": [1, -0.5e1, "\\ud83d\\ude00\\/"], "a2": NaN} ', "", "[1,]", '{"a":1,}', "{'a': 1}", '{"a" 1}', "[1 2]", '\n["é', '"\\x"', '"\\u12"', '"\t"', "01", "\ufeff1", None, "[1]".encode("utf-16"):
        attempt(json.loads, text)
    print(json.loads('{"a": 1.10, "a": 2}', object_pairs_hook=tuple, parse_float=str), json.loads('"\t"', strict=False))
    print(json.JSONDecoder().raw_decode('é {"k": 1} tail', 2))
    try:
        json.loads("[" * 200000)
    except RecursionError as e:
        print(e)
  stdout: "{'a': [1, -5.0, '😀/'], 'a2': nan}\nJSONDecodeError: Expecting value: line 1 column 1 (char 0)\nJSONDecodeError: Illegal trailing comma before end of array: line 1 column 3 (char 2)\nJSONDecodeError: Illegal trailing comma before end of object: line 1 column 7 (char 6)\nJSONDecodeError: Expecting property name enclosed in double quotes: line 1 column 2 (char 1)\nJSONDecodeError: Expecting ':' delimiter: line 1 column 6 (char 5)\nJSONDecodeError: Expecting ',' delimiter: line 1 column 4 (char 3)\nJSONDecodeError: Unterminated string starting at: line 2 column 2 (char 2)\nJSONDecodeError: Invalid \\escape: line 1 column 2 (char 1)\nJSONDecodeError: Invalid \\uXXXX escape: line 1 column 3 (char 2)\nJSONDecodeError: Invalid control character at: line 1 column 2 (char 1)\nJSONDecodeError: Extra data: line 1 column 2 (char 1)\nJSONDecodeError: Unexpected UTF-8 BOM (decode using utf-8-sig): line 1 column 1 (char 0)\nTypeError: the JSON object must be str, bytes or bytearray, not NoneType\n[1]\n(('a', '1.10'), ('a', 2)) \t\n({'k': 1}, 10)\nmaximum recursion depth exceeded while decoding a JSON array from a unicode string\n"
- name: "encoders and decoders are subclassed"
  script: |
    import json, sys
    class Encoder(json.JSONEncoder):
        def default(self, o):
            return sorted(o) if isinstance(o, set) else super().default(o)
    class Decoder(json.JSONDecoder):
        def __init__(self, **options):
            super().__init__(object_hook=sorted, **options)
    print(json.dumps({"s": {2, 1}}, cls=Encoder), json.loads('{"b": 0, "a": 0}', cls=Decoder), list(Encoder().iterencode({"k": ["a", 1]})))
    try:
        json.dump({"fine": 1, "not": 1j}, sys.stdout)
    except TypeError as e:
        print("\n", e)
  stdout: |
    {"s": [1, 2]} ['a', 'b'] ['{', '"k"', ': ', '["a"', ', 1', ']', '}']
    {"fine": 1, "not": 
     Object of type complex is not JSON serializable
- name: "json.decoder.WHITESPACE steps between documents"
  script: |
    import json
    from json.decoder import WHITESPACE

    text, at = ' {"a": 1}\n\t[2] \r\n', 0
    while (at := WHITESPACE.match(text, at).end()) < len(text):
        value, at = json.JSONDecoder().raw_decode(text, at)
        print(value, at)
    print(hasattr(json.decoder, "BLANKS"))
  stdout: |
    {'a': 1} 9
    [2] 14
    False
- name: "a dict whose keys are all skipped is written on one line"
  script: |
    import json

    for value in {(1,): 1}, [{(1,): 1}, {(1,): 1, "a": 2}]:
        print(json.dumps(value, skipkeys=True, indent=1), list(json.JSONEncoder(skipkeys=True, indent=1).iterencode(value)))
  stdout: |
    {} ['{', '}']
    [
     {},
     {
      "a": 2
     }
    ] ['[\n ', '{', '}', ',\n ', '{', '\n  ', '"a"', ': ', '2', '\n ', '}', '\n', ']']
