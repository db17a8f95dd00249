- name: "pyexpat reports events with their places"
  script: |
    from xml.parsers import expat
    p = expat.ParserCreate(namespace_separator=' ')
    def show(name):
        return lambda *args: print(name[:-7], p.CurrentLineNumber, p.CurrentColumnNumber, p.CurrentByteIndex, args) or 1
    for name in dir(p):
        if name.endswith('Handler') and name != 'DefaultHandler':
            setattr(p, name, show(name))
    p.Parse('''<?xml version="1.0"?>\r
    <!DOCTYPE a [<!ELEMENT a (b|(c,d+)?)*><!ATTLIST a x (u | v) " u "><!NOTATION n PUBLIC "p  q"><!ENTITY e "t<b/>">]>
    <a xmlns="u" xmlns:p="v" p:y="1&#10;\t&lt;">é\r\n&e;<![CDATA[<]]><!--c--><?p q?></a>''', True)
  stdout: |
    XmlDecl 1 0 0 ('1.0', None, -1)
    StartDoctypeDecl 2 12 35 ('a', None, None, 1)
    ElementDecl 2 35 58 ('a', (5, 2, None, ((4, 0, 'b', ()), (6, 1, None, ((4, 0, 'c', ()), (4, 3, 'd', ()))))))
    AttlistDecl 2 60 83 ('a', 'x', '(u|v)', 'u', 0)
    NotationDecl 2 92 115 ('n', None, None, 'p q')
    EntityDecl 2 104 127 ('e', 0, 't<b/>', None, None, None, None)
    EndDoctypeDecl 2 113 136 ()
    StartNamespaceDecl 3 0 138 (None, 'u')
    StartNamespaceDecl 3 0 138 ('p', 'v')
    StartElement 3 0 138 ('u a', {'v y': '1\n <', 'x': 'u'})
    CharacterData 3 43 181 ('é',)
    CharacterData 3 44 183 ('\n',)
    CharacterData 4 0 185 ('t',)
    StartElement 4 0 185 ('u b', {})
    EndElement 4 0 185 ('u b',)
    StartCdataSection 4 3 188 ()
    CharacterData 4 12 197 ('<',)
    EndCdataSection 4 13 198 ()
    Comment 4 16 201 ('c',)
    ProcessingInstruction 4 24 209 ('p', 'q')
    EndElement 4 31 216 ('u a',)
    EndNamespaceDecl 4 31 216 ('p',)
    EndNamespaceDecl 4 31 216 (None,)
- name: "pyexpat gives Expat's errors"
  script: |
    from xml.parsers import expat
    for text in ('', 'x ', '<a>', '<a></b>', '<a b="" b=""/>', '<a/>x', '<a>&x;', '<a>&#0;', '<a>]]>', '<a><![CDATA[', '<p:a/>', b'<a>\xc3',
                 ' <?xml version="1.0"?>', '<?xml?>', '<a xmlns:xml="u"/>', b'<?xml version="1.0" encoding="utf-16"?>',
                 '<!DOCTYPE a [<!ENTITY e "&e;">]><a>&e;', '<!DOCTYPE a [<!ENTITY e "<b>">]><a>&e;'):
        try:
            expat.ParserCreate(namespace_separator=' ').Parse(text, True)
        except expat.error as e:
            print(e, e.code, e.lineno, e.offset, expat.errors.messages[e.code] == expat.ErrorString(e.code))
  stdout: |
    no element found: line 1, column 0 3 1 0 True
    syntax error: line 1, column 0 2 1 0 True
    no element found: line 1, column 3 3 1 3 True
    mismatched tag: line 1, column 5 7 1 5 True
    duplicate attribute: line 1, column 8 8 1 8 True
    junk after document element: line 1, column 4 9 1 4 True
    undefined entity: line 1, column 3 11 1 3 True
    reference to invalid character number: line 1, column 3 14 1 3 True
    not well-formed (invalid token): line 1, column 5 4 1 5 True
    unclosed CDATA section: line 1, column 12 20 1 12 True
    unbound prefix: line 1, column 0 27 1 0 True
    partial character: line 1, column 3 6 1 3 True
    XML or text declaration not at start of entity: line 1, column 1 17 1 1 True
    XML declaration not well-formed: line 1, column 5 30 1 5 True
    reserved prefix (xml) must not be undeclared or bound to another namespace name: line 1, column 0 38 1 0 True
    encoding specified in XML declaration is incorrect: line 1, column 30 19 1 30 True
    recursive entity reference: line 1, column 35 12 1 35 True
    asynchronous entity: line 1, column 35 13 1 35 True
- name: "pyexpat reads encodings a byte at a time"
  script: |
    from xml.parsers import expat
    for encoding in 'utf-8', 'utf-16', 'utf-16be', 'iso-8859-1', 'cp1252':
        p = expat.ParserCreate()
        p.ordered_attributes, text = True, []
        p.StartElementHandler, p.CharacterDataHandler = print, text.append
        for byte in f'<?xml version="1.0" encoding="{encoding}"?><é a="ü">ß\r\n</é>'.encode(encoding):
            p.Parse(bytes([byte]))
        print(p.Parse(b'', True), repr(''.join(text)))
  stdout: |
    é ['a', 'ü']
    1 'ß\n'
    é ['a', 'ü']
    1 'ß\n'
    é ['a', 'ü']
    1 'ß\n'
    é ['a', 'ü']
    1 'ß\n'
    é ['a', 'ü']
    1 'ß\n'
- name: "pyexpat limits the expansion of entities"
  script: |
    from xml.parsers import expat
    p = expat.ParserCreate()
    p.SetBillionLaughsAttackProtectionActivationThreshold(1000)
    p.SetBillionLaughsAttackProtectionMaximumAmplification(2)
    entities = ''.join(f'<!ENTITY e{i + 1} "{f"&e{i};" * 5}">' for i in range(4))
    try:
        p.Parse(f'<!DOCTYPE a [<!ENTITY e0 "laugh">{entities}]><a>&e4;</a>', True)
    except expat.error as e:
        print(e)
  stdout: |
    limit on input amplification factor (from DTD and entities) breached: line 1, column 178
- name: "pyexpat survives handlers that raise"
  script: |
    from xml.parsers import expat
    for handler in lambda *args: 1 / 0, lambda: None:
        p = expat.ParserCreate()
        p.StartElementHandler = handler
        for text in '<a>', '</a>':
            try:
                p.Parse(text)
            except Exception as e:
                print(type(e).__name__, str(e).partition(':')[0])
  stdout: |
    ZeroDivisionError division by zero
    ExpatError parsing finished
    TypeError <lambda>() takes 0 positional arguments but 2 were given
    ExpatError parsing finished
- name: "pyexpat leaves external entities to its handler"
  script: |
    from xml.parsers import expat
    p = expat.ParserCreate()
    p.SetParamEntityParsing(expat.XML_PARAM_ENTITY_PARSING_ALWAYS)
    texts = {'d': '<![IGNORE[x]]><!ENTITY % v "w"><![INCLUDE[<!ENTITY e "%v;!"><!ENTITY f SYSTEM "f">]]>', 'f': 'x<b/>&e;'}
    p.ExternalEntityRefHandler = lambda context, base, name, public: p.ExternalEntityParserCreate(context).Parse(texts[name], True)
    p.StartElementHandler = p.CharacterDataHandler = print
    p.Parse('<!DOCTYPE a SYSTEM "d"><a>&f;</a>', True)
  stdout: |
    a {}
    x
    b {}
    w!
- name: "sax passes a document through a filter to a generator"
  script: |
    import io
    from xml import sax
    from xml.sax import saxutils
    out, reader = io.StringIO(), saxutils.XMLFilterBase(sax.make_parser())
    reader.setFeature(sax.handler.feature_namespaces, True)
    reader.setContentHandler(saxutils.XMLGenerator(out, short_empty_elements=True))
    reader.parse(io.StringIO('<a xmlns="u" xmlns:p="v" p:q="&quot;"><p:b></p:b>&amp;<?x y?></a>'))
    print(out.getvalue())
    try:
        sax.parseString(b'<a>\n</b>', sax.ContentHandler())
    except sax.SAXParseException as e:
        print(e, e.getLineNumber())
  stdout: |
    <?xml version="1.0" encoding="iso-8859-1"?>
    <a xmlns="u" xmlns:p="v" p:q='"'><p:b/>&amp;<?x y?></a>
    <unknown>:2:2: mismatched tag 2
- name: "minidom reads, changes and writes a tree"
  script: |
    from xml.dom import minidom
    d = minidom.parseString('<!DOCTYPE a [<!ATTLIST b i ID #IMPLIED><!--n-->]><a xmlns:p="u" p:x="1">t<b i="k"/><![CDATA[<]]><!--c--></a>')
    a, b = d.documentElement, d.getElementById('k')
    print(a.attributes.itemsNS(), a.childNodes[0], b.nextSibling, d.doctype.internalSubset)
    a.insertBefore(d.createTextNode('&'), b)
    a.replaceChild(b.cloneNode(True), a.lastChild)
    a.normalize()
    b.setAttribute('n', '"\n')
    print(len(a.childNodes), len(d.getElementsByTagName('b')), d.toprettyxml(' ', encoding='ascii').decode())
  stdout: "[(('http://www.w3.org/2000/xmlns/', 'p'), 'u'), (('u', 'x'), '1')] <DOM Text node \"'t'\"> <DOM CDATASection node \"'<'\"> <!ATTLIST b i ID #IMPLIED><!--n-->\n4 2 <?xml version=\"1.0\" encoding=\"ascii\"?>\n<!DOCTYPE a [<!ATTLIST b i ID #IMPLIED><!--n-->]>\n<a xmlns:p=\"u\" p:x=\"1\">\n t&amp;\n <b i=\"k\" n=\"&quot;&#10;\"/>\n<![CDATA[<]]> <b i=\"k\"/>\n</a>\n\n"
- name: "pulldom expands chosen nodes"
  script: |
    from xml.dom import pulldom
    events = pulldom.parseString('<a><b x="1">t<c/></b>u</a>')
    for event, node in events:
        if node.nodeName == 'b':
            events.expandNode(node)
        print(event, node.toxml())
  stdout: |
    START_DOCUMENT <?xml version="1.0" ?><a/>
    START_ELEMENT <a/>
    START_ELEMENT <b x="1">t<c/></b>
    CHARACTERS u
    END_ELEMENT <a/>
- name: "plistlib writes and reads both formats"
  script: |
    import datetime, plistlib
    value = {'b': [1, -2, 1 << 63, 2.5, True, 'é<'], 'a': {'d': datetime.datetime(2020, 1, 2, 3, 4, 5), 'e': b'\0' * 9, 'f': []}}
    print(plistlib.dumps(value).decode(), plistlib.dumps(value, fmt=plistlib.FMT_BINARY).hex())
    print([plistlib.loads(plistlib.dumps(value, fmt=fmt)) == value for fmt in plistlib.PlistFormat])
    for data in b'bplist00', b'<?xml version="1.0"?><!DOCTYPE p [<!ENTITY e "x">]><plist/>', b'<plist><dict><true/></dict></plist>':
        try:
            plistlib.loads(data)
        except ValueError as e:
            print(repr(e))
  stdout: "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<!DOCTYPE plist PUBLIC \"-//Apple//DTD PLIST 1.0//EN\" \"http://www.apple.com/DTDs/PropertyList-1.0.dtd\">\n<plist version=\"1.0\">\n<dict>\n\t<key>a</key>\n\t<dict>\n\t\t<key>d</key>\n\t\t<date>2020-01-02T03:04:05Z</date>\n\t\t<key>e</key>\n\t\t<data>\n\t\tAAAAAAAAAAAA\n\t\t</data>\n\t\t<key>f</key>\n\t\t<array/>\n\t</dict>\n\t<key>b</key>\n\t<array>\n\t\t<integer>1</integer>\n\t\t<integer>-2</integer>\n\t\t<integer>9223372036854775808</integer>\n\t\t<real>2.5</real>\n\t\t<true/>\n\t\t<string>é&lt;</string>\n\t</array>\n</dict>\n</plist>\n 62706c6973743030d20102030a51615162d30405060708095164516551663341c1deca9280000049000000000000000000a0a60b0c0d0e0f10100113fffffffffffffffe1400000000000000008000000000000000234004000000000000096200e9003c080d0f11181a1c1e273132393b44555e5f0000000000000101000000000000001100000000000000000000000000000064\n[True, True]\nInvalidFileException('Invalid file')\nInvalidFileException('XML entity declarations are not supported in plist files')\nValueError('unexpected element at line 1')\n"
- name: "pyexpat refuses to parse from its own handler"
  differs: CPython crashes.
  script: |
    import pyexpat
    p = pyexpat.ParserCreate()
    p.StartElementHandler = lambda *args: p.Parse('<b/>')
    try:
        p.Parse('<a>')
    except RuntimeError as e:
        print(e)
  stdout: |
    cannot call Parse() from within a handler
- name: "ElementInclude expands elements and text"
  script: |
    from xml.etree import ElementInclude, ElementTree as ET
    X = 'xmlns:x="http://www.w3.org/2001/XInclude"'
    files = {'b': f'<b {X}><x:include href="t" parse="text"/>!</b>', 't': 'text', 'r': f'<r {X}><x:include href="r"/></r>'}
    for name in 'br':
        root = ET.fromstring(f'<a {X}>1<x:include href="{name}"/>2</a>')
        try:
            ElementInclude.include(root, lambda href, kind, encoding=None: ET.XML(files[href]) if kind == 'xml' else files[href])
            print(ET.tostring(root))
        except ElementInclude.FatalIncludeError as e:
            print(e)
  stdout: |
    b'<a>1<b>text!</b>2</a>'
    recursive include of r
- name: "XMLGenerator escapes the name of a namespace"
  script: |
    import io
    from xml.sax.saxutils import XMLGenerator
    for prefix, uri in ('p', 'a&"<\n'), (None, 'a"\''), ('', ''), (None, None):
        writer = XMLGenerator(out := io.StringIO())
        writer.startPrefixMapping(prefix, uri)
        try:
            writer.startElementNS((None, 'a'), None, {(None, 'b'): '<'})
            print(out.getvalue())
        except AttributeError as e:
            print(e)
  stdout: |
    <a xmlns:p='a&amp;"&lt;&#10;' b="&lt;">
    <a xmlns="a&quot;'" b="&lt;">
    <a xmlns="" b="&lt;">
    'NoneType' object has no attribute 'replace'
- name: "TreeBuilder refuses a second root"
  script: |
    from xml.etree import ElementTree as ET
    builder = ET.TreeBuilder()
    builder.start('a', {})
    builder.end('a')
    try:
        builder.start('b', {})
    except ET.ParseError as e:
        print(e)
  stdout: |
    multiple elements on top level
- name: "refuses bad positions in an element path, and warns of an absolute one"
  script: |
    import warnings
    import xml.etree.ElementTree as ET
    tree = ET.ElementTree(ET.XML("<a><t/><t/></a>"))
    for path in "t[last()-0]", "t[last()+1]", "t[last()-x]", "t[first()]", "t[last()-1]":
        try:
            print(len(tree.findall(path)))
        except SyntaxError as error:
            print(error)
    with warnings.catch_warnings(record=True) as caught:
        print(len(tree.findall("//t")), caught[0].category, caught[0].message, caught[0].lineno)
  stdout: |
    XPath offset from last() must be negative
    XPath offset from last() must be negative
    unsupported expression
    unsupported function
    1
    2 <class 'FutureWarning'> This search is broken in 1.3 and earlier, and will be fixed in a future version.  If you rely on the current behaviour, change it to './/t' 10
- name: "declares a text file's encoding only when asked"
  script: |
    import io
    import xml.etree.ElementTree as ET
    for declare in None, True:
        file = io.TextIOWrapper(io.BytesIO(), "gbk", write_through=True)
        ET.ElementTree(ET.XML("<a>漢</a>")).write(file, "unicode", declare)
        print(file.buffer.getvalue())
  stdout: |
    b'<a>\x9dh</a>'
    b"<?xml version='1.0' encoding='gbk'?>\n<a>\x9dh</a>"
- name: "a plain path is compared with tags as it is"
  script: |
    import xml.etree.ElementTree as ET
    root = ET.Element("r")
    for tag in "n:b", "a b", "{u*v}c":
        ET.SubElement(root, tag).text = tag
    print(root.findtext("n:b"), len(root.findall("a b")), root.find("m:b"), root.findtext("./{u*v}c"))
    for path, namespaces in ("n:b", {}), ("./n:b", None), ("a[*]", None), ("a[@*]", None):
        try:
            root.findall(path, namespaces)
        except SyntaxError as error:
            print(error)
  stdout: |
    n:b 1 None {u*v}c
    prefix 'n' not found in prefix map
    prefix 'n' not found in prefix map
    invalid predicate
    invalid predicate
- name: "find stops at its first match"
  script: |
    import xml.etree.ElementTree as ET
    class Tag(str):
        compared = 0
        __hash__ = str.__hash__
        def __eq__(self, other):
            Tag.compared += 1
            return str.__eq__(self, other)
    root = ET.Element("r")
    for _ in range(500):
        ET.SubElement(ET.SubElement(root, Tag("a"), k="v"), Tag("b"))
    for path in "a", "a/b", ".//b", "a[@k='v']", "a[b]":
        Tag.compared = 0
        print(path, root.find(path).tag, Tag.compared < 10)
  stdout: |
    a a True
    a/b b True
    .//b b True
    a[@k='v'] a True
    a[b] a True
- name: "iterators see the changes to a tree"
  script: |
    import xml.etree.ElementTree as ET
    for walk in ET.Element.iter, iter, lambda root: root.iterfind("*"):
        for change in lambda root: root.remove(root[1]), lambda root: ET.SubElement(root, "z"), ET.Element.clear:
            root, seen = ET.fromstring("<r><a/><b/><c/></r>"), []
            for element in walk(root):
                seen.append(element.tag)
                if element.tag == "a":
                    change(root)
            print(seen)
  stdout: |
    ['r', 'a', 'c']
    ['r', 'a', 'b', 'c', 'z']
    ['r', 'a']
    ['a', 'c']
    ['a', 'b', 'c', 'z']
    ['a']
    ['a', 'c']
    ['a', 'b', 'c', 'z']
    ['a']
- name: "deep trees are written and copied"
  script: |
    import copy
    import xml.etree.ElementTree as ET
    root = ET.fromstring("<a k='v'>t" * 700 + "</a>" * 700)
    twin = copy.deepcopy(root)
    twin[0].set("k", "w")
    print(len(ET.tostring(twin)), root[0].attrib, twin[0].attrib, twin[0].text)
    root = ET.fromstring("<a><b/></a>")
    root.append(root[0])
    first, second, third = *(pair := copy.deepcopy([root, root[0]]))[0], pair[1]
    print(first is second is third, first is root[0])
  stdout: |
    9800 {'k': 'v'} {'k': 'w'} t
    True False
- name: "elements take any attribute by keyword and check their arguments"
  script: |
    import io
    import xml.etree.ElementTree as ET
    root = ET.Element("r", tag="t")
    ET.SubElement(root, "c", parent="p", tag="t")
    root.extend([ET.Comment("a<b"), ET.PI("p", "<")])
    print(ET.tostring(root), ET.tostring(root, method="html"))
    class Named(ET.Element):
        def __init__(self):
            super().__init__("named")
    print(type(ET.SubElement(Named(), "c")), type(Named().makeelement("c", {})))
    pull = ET.XMLPullParser()
    pull.feed("<a/>")
    pull.close()
    for attempt in (
        lambda: root.append("x"), lambda: root.insert(0, None), lambda: root.extend([1]), lambda: ET.SubElement(None, "a"),
        lambda: ET.ElementTree("a.xml"), lambda: ET.ElementTree().write(io.BytesIO()), lambda: pull.feed("x"), pull.flush,
    ):
        try:
            attempt()
        except (TypeError, ValueError) as error:
            print(repr(error))
  stdout: |
    b'<r tag="t"><c parent="p" tag="t" /><!--a<b--><?p <?></r>' b'<r tag="t"><c parent="p" tag="t"></c><!--a&lt;b--><?p &lt;?></r>'
    <class 'xml.etree.ElementTree.Element'> <class 'xml.etree.ElementTree.Element'>
    TypeError('append() argument 1 must be xml.etree.ElementTree.Element, not str')
    TypeError('insert() argument 2 must be xml.etree.ElementTree.Element, not None')
    TypeError('expected an Element, not "int"')
    TypeError('SubElement() argument 1 must be xml.etree.ElementTree.Element, not None')
    TypeError('expected an Element, not str')
    TypeError('ElementTree not initialized')
    ValueError('feed() called after end of stream')
    ValueError('flush() called after end of stream')
- name: "minidom with empty sections, a second root and a list of children"
  script: |
    from xml.dom import HierarchyRequestErr, minidom
    document = minidom.parseString("<a>x<![CDATA[]]>y<![CDATA[a]]><![CDATA[b]]>z</a>")
    root = document.documentElement
    print(root.childNodes)
    try:
        document.insertBefore(document.createElement("b"), None)
    except HierarchyRequestErr as error:
        print(error)
    root.childNodes = list(root.childNodes)
    root.replaceChild(document.createElement("b"), root.firstChild)
    print(root.toxml())
  stdout: |
    [<DOM Text node "'xy'">, <DOM CDATASection node "'a'">, <DOM CDATASection node "'b'">, <DOM Text node "'z'">]
    two document elements disallowed
    <a><b/><![CDATA[a]]><![CDATA[b]]>z</a>
- name: "a path's own equality does not reach later searches"
  script: |
    import xml.etree.ElementTree as ET
    class Touchy(str):
        __hash__ = str.__hash__
        def __eq__(self, other):
            raise ZeroDivisionError
    class Other(str):
        pass
    root = ET.fromstring("<r><a/></r>")
    try:
        root.find(Touchy("a"))
    except ZeroDivisionError:
        print("raised")
    print(root.find(Other("a")).tag, root.find("a").tag)
  stdout: |
    raised
    a a
