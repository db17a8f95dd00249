- name: "descriptors, properties and super"
  script: |
    def show(f):
        try:
            print(repr(f()))
        except Exception as e:
            print(type(e).__name__, e)
    class Base:
        def name(self):
            return "base"
        @classmethod
        def make(cls):
            return cls.__name__
        @staticmethod
        def twice(n):
            return 2 * n
        @property
        def size(self):
            "How big."
            return 3
    class Child(Base):
        __slots__ = ("slot",)
        def name(self):
            return "child of " + super().name()
    c = Child()
    show(lambda: (c.name(), c.make(), c.twice(2), c.size, Base.size.__doc__, Base.size.__name__, super(Child, c), Child.slot))
    show(lambda: setattr(c, "size", 1))
    show(lambda: delattr(c, "size"))
    show(lambda: super(Child, 1))
    show(lambda: (c.name == c.name, c.name.__func__.__qualname__, len, str.join, int.__add__, [].append.__qualname__, dict.fromkeys.__name__))
    show(lambda: (Child.__mro__, Child.__bases__, Base.__subclasses__(), type("X", (), {"a": 1}).a, [n for n in dir(c) if n[0] != "_"]))
    show(lambda: Base(1))
    show(lambda: type(1, 2))
    show(lambda: object().__format__("x"))
    show(lambda: setattr(int, "a", 1))
    show(lambda: Base.__dict__.__setitem__)
  stdout: |
    ('child of base', 'Child', 4, 3, 'How big.', 'size', <super: <class 'Child'>, <Child object>>, <member 'slot' of 'Child' objects>)
    AttributeError property 'size' of 'Child' object has no setter
    AttributeError property 'size' of 'Child' object has no deleter
    TypeError super(type, obj): obj (instance of int) is not an instance or subtype of type (Child).
    (True, 'Child.name', <built-in function len>, <method 'join' of 'str' objects>, <slot wrapper '__add__' of 'int' objects>, 'list.append', 'fromkeys')
    ((<class '__main__.Child'>, <class '__main__.Base'>, <class 'object'>), (<class '__main__.Base'>,), [<class '__main__.Child'>], 1, ['make', 'name', 'size', 'slot', 'twice'])
    TypeError Base() takes no arguments
    TypeError type() takes 1 or 3 arguments
    TypeError unsupported format string passed to object.__format__
    TypeError cannot set 'a' attribute of immutable type 'int'
    AttributeError 'mappingproxy' object has no attribute '__setitem__'
- name: "abstract classes name what they lack"
  script: |
    def show(f):
        try:
            print(repr(f()))
        except Exception as e:
            print(type(e).__name__, e)
    import abc
    class Shape(abc.ABC):
        @abc.abstractmethod
        def area(self): ...
        @property
        @abc.abstractmethod
        def corners(self): ...
    show(lambda: Shape())
  stdout: |
    TypeError Can't instantiate abstract class Shape without an implementation for abstract methods 'area', 'corners'
- name: "aliases and unions"
  script: |
    def show(f):
        try:
            print(repr(f()))
        except Exception as e:
            print(type(e).__name__, e)
    import typing
    T = typing.TypeVar("T")
    show(lambda: (list[int], dict[str, list[T]][int], tuple[int, ...], tuple[()], [*tuple[int]], list[T].__parameters__, list[int]([1])))
    show(lambda: (int | None, int | str | int, (int | str) == (str | int), isinstance(1, str | int), (list[T] | None)[str]))
    show(lambda: list[int][str])
    show(lambda: isinstance([], list[int]))
    show(lambda: int | 1)
  stdout: |
    (list[int], dict[str, list[int]], tuple[int, ...], tuple[()], [*tuple[int]], (~T,), [1])
    (int | None, int | str, True, True, list[str] | None)
    TypeError list[int] is not a generic class
    TypeError isinstance() argument 2 cannot be a parameterized generic
    TypeError unsupported operand type(s) for |: 'type' and 'int'
- name: "objects are copied with their slots and attributes"
  script: |
    def show(f):
        try:
            print(repr(f()))
        except Exception as e:
            print(type(e).__name__, e)
    import copy, types
    class Point:
        __slots__ = ("x", "__dict__")
    p = Point()
    p.x, p.y = [1], 2
    q = copy.deepcopy(p)
    show(lambda: (q.x, q.y, q.x is p.x, p.__getstate__()))
    show(lambda: (types.SimpleNamespace({"a": 1}, b=2), copy.replace(types.SimpleNamespace(a=1), a=2), types.ModuleType("m")))
    show(lambda: copy.copy(n for n in "a"))
  stdout: |
    ([1], 2, False, ({'y': 2}, {'x': [1]}))
    (namespace(a=1, b=2), namespace(a=2), <module 'm'>)
    TypeError cannot pickle 'generator' object
- name: "exceptions keep their arguments"
  script: |
    def show(f):
        try:
            print(repr(f()))
        except Exception as e:
            print(type(e).__name__, e)
    show(lambda: (KeyError("a"), str(KeyError("a")), str(ValueError(1, 2)), StopIteration(3).value, SystemExit(1, 2).code))
    show(lambda: (OSError(2, "gone", "a", None, "b"), str(OSError(2, "gone", "a", None, "b")), OSError(13, "no").errno, str(OSError("x"))))
    show(lambda: (str(SyntaxError("bad", ("dir/f.py", 3, 1, "x"))), ImportError("m", name="n").name, AttributeError(name="a").name))
    show(lambda: str(UnicodeDecodeError("utf-8", b"a\xff", 1, 2, "why")))
    show(lambda: str(UnicodeEncodeError("ascii", "aé", 1, 2, "why")))
    show(lambda: OSError(2, "gone", "a").__reduce__())
    show(lambda: ValueError(a=1))
    show(lambda: setattr(ValueError(), "__cause__", 1))
    show(lambda: ValueError().with_traceback(1))
  stdout: |
    (KeyError('a'), "'a'", '(1, 2)', 3, (1, 2))
    (FileNotFoundError(2, 'gone'), "[Errno 2] gone: 'a' -> 'b'", 13, 'x')
    ('bad (f.py, line 3)', 'n', 'a')
    "'utf-8' codec can't decode byte 0xff in position 1: why"
    "'ascii' codec can't encode character '\\xe9' in position 1: why"
    (<class 'FileNotFoundError'>, (2, 'gone', 'a'))
    TypeError ValueError() takes no keyword arguments
    TypeError exception cause must be None or derive from BaseException
    TypeError __traceback__ must be a traceback or None
- name: "exception groups split by type and by predicate"
  script: |
    def show(f):
        try:
            print(repr(f()))
        except Exception as e:
            print(type(e).__name__, e)
    group = ExceptionGroup("all", [ValueError(1), ExceptionGroup("inner", [KeyError(2), ValueError(3)])])
    group.add_note("noted")
    show(lambda: (str(group), group.split(ValueError), group.subgroup(lambda e: e.args == (2,)).__notes__, group.subgroup(OSError)))
    show(lambda: (type(BaseExceptionGroup("a", [ValueError()])), type(BaseExceptionGroup("a", [SystemExit()]))))
    show(lambda: ExceptionGroup("a", [SystemExit()]))
    show(lambda: ExceptionGroup("a", []))
    show(lambda: group.split(1))
  stdout: |
    ('all (2 sub-exceptions)', (ExceptionGroup('all', [ValueError(1), ExceptionGroup('inner', [ValueError(3)])]), ExceptionGroup('all', [ExceptionGroup('inner', [KeyError(2)])])), ['noted'], None)
    (<class 'ExceptionGroup'>, <class 'BaseExceptionGroup'>)
    TypeError Cannot nest BaseExceptions in an ExceptionGroup
    ValueError second argument (exceptions) must be a non-empty sequence
    TypeError expected an exception type, a tuple of exception types, or a callable (other than a class)
