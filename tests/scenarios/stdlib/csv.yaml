- name: "rows are read in each dialect"
  script: |
    import csv, io
    def attempt(f, *args, **kwargs):
        try:
            print(repr(f(*args, **kwargs)))
        except Exception as e:
            print(f"{type(e).__name__}: {e}")

    def rows(text, **options):
        return list(csv.reader(io.StringIO(text, newline=""), **options))
    attempt(rows, 'a,"b ""c""\r\nd",\r\n\r\n"e"f, g\n"open')
    attempt(rows, 'a\\;b; "c\\"d";é\\\nf', delimiter=";", escapechar="\\", skipinitialspace=True)
    attempt(rows, '1,"2",', quoting=csv.QUOTE_STRINGS)
    attempt(rows, '"a"b', strict=True)
    attempt(rows, '"a', strict=True)
    attempt(rows, "x" * 200000)
    attempt(rows, "", delimiter="::")
    attempt(list, csv.reader(["a\nb"]))
    print(list(csv.DictReader(["a,b", "1", "", "1,2,3"])))
  stdout: |
    [['a', 'b "c"\r\nd', ''], [], ['ef', ' g'], ['open']]
    [['a;b', 'c"d', 'é\nf']]
    [[1.0, '2', None]]
    Error: ',' expected after '"'
    Error: unexpected end of data
    Error: field larger than field limit (131072)
    TypeError: "delimiter" must be a 1-character string
    Error: new-line character seen in unquoted field - do you need to open the file with newline=''?
    [{'a': '1', 'b': None}, {'a': '1', 'b': '2', None: ['3']}]
- name: "rows are written in each dialect"
  script: |
    import csv, io
    def attempt(f, *args, **kwargs):
        try:
            print(repr(f(*args, **kwargs)))
        except Exception as e:
            print(f"{type(e).__name__}: {e}")

    def text(row, **options):
        out = io.StringIO()
        csv.writer(out, **options).writerow(row)
        return out.getvalue()
    for quoting in range(6):
        attempt(text, ["a,b", 'q"', "", None, 1.5, "\n"], quoting=quoting)
    attempt(text, ["a,b", 'q"'], quoting=csv.QUOTE_NONE, escapechar="~")
    attempt(text, [""])
    attempt(text, 1)
    attempt(csv.DictWriter(io.StringIO(), ["a"]).writerow, {"b": 1})
  stdout: |
    '"a,b","q""",,,1.5,"\n"\r\n'
    '"a,b","q""","","","1.5","\n"\r\n'
    '"a,b","q""","","",1.5,"\n"\r\n'
    Error: need to escape, but no escapechar set
    '"a,b","q""","",,1.5,"\n"\r\n'
    '"a,b","q""","",,"1.5","\n"\r\n'
    'a~,b,q~"\r\n'
    '""\r\n'
    Error: iterable expected, not int
    ValueError: dict contains fields not in fieldnames: 'b'
- name: "formats are sniffed"
  script: |
    import csv
    for sample in "name;age\nann;3\nbob;41\n", "'a b'| 'c'| 'd'\n'e'| 'f'| 'g'\n", 'id\tnote\n1\t"say ""hi"" now"\n2\t"x"\n', "1,2\n3,4\n":
        d = csv.Sniffer().sniff(sample)
        print(repr(d.delimiter), d.quotechar, d.doublequote, d.skipinitialspace, csv.Sniffer().has_header(sample))
  stdout: |
    ';' " False False True
    '|' ' False True False
    '\t' " True False True
    ',' " False False False
