- name: "elements as sequences, and their errors"
  script: |
    import copy, pickle
    import xml.etree.ElementTree as ET

    top = ET.fromstring('<a k="v">1<b>2<c>3</c>4</b>5<b/>6</a>')
    top.insert(1, ET.Comment("hidden"))
    top[1].tail = "7"
    print(list(top.itertext()), list(top[0].itertext()), [e.tag for e in top.iter("b")], len(list(top.iter("*"))))
    print(top.findtext("b"), top.findtext("b[2]"), top.findtext("z", "none"), len(top.findall(".//c")), top.keys(), top.items())
    top[1:] = [ET.Element("d", {"x": "1"}, y="2")]
    for twin in copy.copy(top), copy.deepcopy(top), pickle.loads(pickle.dumps(top)):
        print(ET.tostring(twin), twin[0] is top[0])
    for attempt in ["top[5]", "top['a']", "top.append(1)", "top.extend([1])", "top.insert(0, None)", "ET.Element('a', None)",
                    "ET.SubElement(1, 'a')", "top.__setitem__(5, top[0])", "top.__delitem__(5)", "ET.TreeBuilder().end('a')",
                    "ET.XMLPullParser(['middle'])"]:
        try:
            eval(attempt)
        except Exception as error:
            print(type(error).__name__, error)
    for child in top:
        top.remove(child)
    print([child.tag for child in top])
    deep = tip = ET.Element("a")
    for _ in range(20000):
        tip = ET.SubElement(tip, "a")
    print(sum(1 for _ in deep.iter()), list(deep.itertext()))
  stdout: |
    ['1', '2', '3', '4', '5', '7', '6'] ['2', '3', '4'] ['b', 'b'] 5
    2  none 1 ['k'] [('k', 'v')]
    b'<a k="v">1<b>2<c>3</c>4</b>5<d x="1" y="2" /></a>' True
    b'<a k="v">1<b>2<c>3</c>4</b>5<d x="1" y="2" /></a>' False
    b'<a k="v">1<b>2<c>3</c>4</b>5<d x="1" y="2" /></a>' False
    IndexError child index out of range
    TypeError element indices must be integers
    TypeError append() argument 1 must be xml.etree.ElementTree.Element, not int
    TypeError expected an Element, not "int"
    TypeError insert() argument 2 must be xml.etree.ElementTree.Element, not None
    TypeError Element() argument 2 must be dict, not None
    TypeError SubElement() argument 1 must be xml.etree.ElementTree.Element, not int
    IndexError child assignment index out of range
    IndexError child assignment index out of range
    IndexError pop from empty stack
    ValueError unknown event 'middle'
    ['d']
    20001 []
- name: "builders, targets and events"
  script: |
    import io
    import xml.etree.ElementTree as ET

    class Mine(ET.Element):
        def append(self, child):
            print("append", child.tag)
            super().append(child)
    class Commented(ET.TreeBuilder):
        def comment(self, text):
            self.start(ET.Comment, {})
            self.data(text)
            self.end(ET.Comment)
    text = '<a xmlns="u" xmlns:p="v" p:k="1" j="2">x&amp;y<!--c--><?pi d?><p:b/>z</a>'
    for target in ET.TreeBuilder(Mine), Commented(), ET.TreeBuilder(insert_comments=True, insert_pis=True):
        print(ET.tostring(ET.fromstring(text, ET.XMLParser(target=target))))
    for event, value in ET.iterparse(io.StringIO(text), ["start", "end", "start-ns", "end-ns", "comment", "pi"]):
        print(event, (value.attrib, value.text) if ET.iselement(value) else value)
  stdout: |
    append {v}b
    b'<ns0:a xmlns:ns0="u" xmlns:ns1="v" ns1:k="1" j="2">x&amp;y<ns1:b />z</ns0:a>'
    b'<ns0:a xmlns:ns0="u" xmlns:ns1="v" ns1:k="1" j="2">x&amp;y<!--c--><ns1:b />z</ns0:a>'
    b'<ns0:a xmlns:ns0="u" xmlns:ns1="v" ns1:k="1" j="2">x&amp;y<!--c--><?pi d?><ns1:b />z</ns0:a>'
    start-ns ('', 'u')
    start-ns ('p', 'v')
    start ({'{v}k': '1', 'j': '2'}, 'x&y')
    comment ({}, 'c')
    pi ({}, 'pi d')
    start ({}, None)
    end ({}, None)
    end ({'{v}k': '1', 'j': '2'}, 'x&y')
    end-ns None
    end-ns None
- name: "an element's fields cannot be deleted, and its state has an order"
  script: |
    import xml.etree.ElementTree as ET
    element = ET.Element("a", b="c")
    for name in "tag", "attrib", "text", "tail":
        try:
            delattr(element, name)
        except AttributeError as error:
            print(error)
    print(element.__getstate__())
  stdout: |
    can't delete element attribute
    can't delete element attribute
    can't delete element attribute
    can't delete element attribute
    {'tag': 'a', '_children': [], 'attrib': {'b': 'c'}, 'text': None, 'tail': None}
- name: the way down into an element that holds itself is counted
  flags: [--max-memory, 4MiB]
  differs: CPython has no limit.
  script: |
    import xml.etree.ElementTree as ET
    loop = ET.Element("a")
    loop.append(loop)
    loop.text = "x"
    for walk in loop.iter, loop.itertext:
        try:
            for _ in zip(range(1_000_000), walk()):
                pass
        except MemoryError as error:
            print(error)
  stdout: |
    memory limit of 4 MiB exceeded
    memory limit of 4 MiB exceeded
