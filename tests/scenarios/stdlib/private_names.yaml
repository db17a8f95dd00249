- name: "the private names of typing that typing_extensions builds on"
  script: |
    import typing


    class Form(typing._SpecialForm, _root=True):
        pass


    class Plain(typing._Final, _root=True):
        @typing._tp_cache
        def __getitem__(self, item):
            return [item]


    @Form
    def Boxed(self, item):
        return typing._GenericAlias(self, (typing._type_check(item, "wanted a type"),))


    class Alike(type(typing.Protocol)):
        __hash__ = type.__hash__

        def __eq__(cls, other):
            return cls is other or other is typing.Protocol


    class Protocol(typing.Generic, metaclass=Alike):
        pass


    T, plain = typing.TypeVar("T"), Plain()
    print(Boxed["int"], Boxed[T][str], plain[1] is plain[1], plain[[]], Protocol[T].__parameters__)
    print(typing._type_repr(int), typing._type_convert(None), typing._is_param_expr(...), "__doc__" in typing.EXCLUDED_ATTRIBUTES)
    print(isinstance(typing.Concatenate[int, ...], typing._ConcatenateGenericAlias), typing._ASSERT_NEVER_REPR_MAX_LENGTH)
    variadic = typing.TypeVarTuple("Ts")
    variadic.__covariant__ = True
    try:
        class Refused(typing._Final):
            pass
    except TypeError as e:
        print(e)
  stdout: |
    typing.Boxed[ForwardRef('int')] typing.Boxed[str] True [[]] (~T,)
    int <class 'NoneType'> True True
    True 100
    Cannot subclass special typing classes
- name: "the widths of patterns"
  script: |
    import re._constants, re._parser

    for pattern in "", "a|bcd", r"(\d{2,3})?x\1", "(?=a)b+", b"[ab]{4}":
        print(re._parser.parse(pattern).getwidth())
    try:
        re._parser.parse("(")
    except re._constants.error as e:
        print(e, int(re._constants.MAXREPEAT))
  stdout: |
    (0, 0)
    (1, 3)
    (3, 7)
    (1, 18446744073709551616)
    (4, 4)
    missing ), unterminated subpattern at position 0 4294967295
- name: "the private names of os and ElementTree"
  script: |
    import os
    import xml.etree.ElementTree as ET

    print(isinstance(os.environ, os._Environ), ET._namespace_map["http://www.w3.org/1999/xhtml"])
    print(ET._escape_cdata('<"&\n'), ET._escape_attrib('<"&\n'), ET._escape_attrib_html('<"&>'))
    try:
        ET._raise_serialization_error(1)
    except TypeError as e:
        print(e)
  stdout: |
    True html
    &lt;"&amp;
     &lt;&quot;&amp;&#10; <&quot;&amp;&gt;
    cannot serialize 1 (type int)
