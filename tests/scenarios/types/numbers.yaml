- name: "complex arithmetic"
  script: |
    z = complex("(1-2j)")
    print(z * z, z / (3 + 4j), z ** 2, z ** 0.5, abs(z), z.conjugate(), complex(1j, 1j), -0j, hash(z) == hash(1 - 2j))
    print(f"{z:.2f}|{z:>12}|", 2 + 0j == 2, bool(0j))
    try:
        z / 0
    except ZeroDivisionError as e:
        print(e)
  stdout: |
    (-3-4j) (-0.2-0.4j) (-3-4j) (1.272019649514069-0.7861513777574233j) 2.23606797749979 (1+2j) (-1+1j) (-0-0j) True
    1.00-2.00j|      (1-2j)| True False
    complex division by zero
- name: "float methods"
  script: |
    print(round(2.675, 2), round(0.5), round(1.5), round(1e22), round(1250.0, -2), (0.1).as_integer_ratio())
    print((0.1).hex(), float.fromhex("0x1.8p1"), float(" -1_0.5e1 "), float("nan"), (2.0).is_integer(), 1.1 ** 7.3)
    class Metres(float):
        pass
    print(type(Metres("2")).__name__, type(+Metres(2)).__name__, Metres.fromhex("a"))
  stdout: |
    2.67 0 2 10000000000000000000000 1200.0 (3602879701896397, 36028797018963968)
    0x1.999999999999ap-4 3.0 -105.0 nan True 2.0052411193823754
    Metres float 10.0
- name: "format specifications"
  script: |
    for value, spec in [(1234567, ","), (-255, "#010x"), (2**70, "_b"), (65, "^5c"), (1234.5, "012,.1f"), (0.5, ".0%"), (1e16, ""), (True, ""), (True, "d"), (1, ".2d"), (1.0, "d"), ("a", "+")]:
        try:
            print(format(value, spec))
        except ValueError as e:
            print(e)
  stdout: |
    1,234,567
    -0x00000ff
    100_0000_0000_0000_0000_0000_0000_0000_0000_0000_0000_0000_0000_0000_0000_0000_0000_0000
      A  
    00,001,234.5
    50%
    1e+16
    True
    1
    Precision not allowed in integer format specifier
    Unknown format code 'd' for object of type 'float'
    Sign not allowed in string format specifier
- name: "int construction"
  script: |
    for args in [("  -1_000 ",), ("0x_ff", 0), ("z", 36), ("١٢",), (b"12",), (3.9,), ("010", 0), ("1", 1), (1, 2), ([],), (float("inf"),), ("9" * 5000,)]:
        try:
            print(int(*args))
        except Exception as e:
            print(type(e).__name__, e)
  stdout: |
    -1000
    255
    35
    12
    12
    3
    ValueError invalid literal for int() with base 0: '010'
    ValueError int() base must be >= 2 and <= 36, or 0
    TypeError int() can't convert non-string with explicit base
    TypeError int() argument must be a string, a bytes-like object or a real number, not 'list'
    OverflowError cannot convert float infinity to integer
    ValueError Exceeds the limit (4300 digits) for integer string conversion: value has 5000 digits; use sys.set_int_max_str_digits() to increase the limit
- name: "int methods"
  script: |
    print((-255).bit_length(), (2**70 - 1).bit_count(), (7).as_integer_ratio(), True.real, True & True, True | 2)
    print((-129).to_bytes(2, "little", signed=True), int.from_bytes(b"\xff\x00", signed=True), (2**64).to_bytes(9))
    print(round(25, -1), round(35, -1), round(-10**30 - 5, -1), round(1, -400), pow(3, -1, 7), pow(2, 100, -7))
    for n, size in [(256, 1), (-1, 1)]:
        try:
            n.to_bytes(size)
        except OverflowError as e:
            print(e)
  stdout: |
    8 70 (7, 1) 1 True 3
    b'\x7f\xff' -256 b'\x01\x00\x00\x00\x00\x00\x00\x00\x00'
    20 40 -1000000000000000000000000000000 0 5 -5
    int too big to convert
    can't convert negative int to unsigned
- name: "floats with very many digits"
  script: |
    print(float('1' + '0' * 50000 + 'e-50000'), float('-0.' + '0' * 20000 + '25e20001'), float('9' * 900 + 'e-900'), eval('1' + '0' * 900 + 'e-900'))
    import json
    print(json.loads('[1' + '0' * 900 + 'e-900]'))
  stdout: |
    1.0 -2.5 1.0 1.0
    [1.0]
