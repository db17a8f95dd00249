package object

// NewExceptionType declares a built-in exception type, as NewType does.
func NewExceptionType(name string, bases ...*Type) *Type {
	return NewType(name, Subclassable|SameLayout, bases...)
}

// The built-in exceptions.
var (
	BaseException      = NewType("BaseException", Subclassable|InstanceDict, ObjectType)
	BaseExceptionGroup = NewExceptionType("BaseExceptionGroup", BaseException).WithFields("message", "exceptions")
	GeneratorExit      = NewExceptionType("GeneratorExit", BaseException)
	KeyboardInterrupt  = NewExceptionType("KeyboardInterrupt", BaseException)
	SystemExit         = NewExceptionType("SystemExit", BaseException).WithFields("code")
	ExceptionType      = NewExceptionType("Exception", BaseException)
	ExceptionGroup     = NewExceptionType("ExceptionGroup", BaseExceptionGroup, ExceptionType)

	ArithmeticError         = NewExceptionType("ArithmeticError", ExceptionType)
	FloatingPointError      = NewExceptionType("FloatingPointError", ArithmeticError)
	OverflowError           = NewExceptionType("OverflowError", ArithmeticError)
	ZeroDivisionError       = NewExceptionType("ZeroDivisionError", ArithmeticError)
	AssertionError          = NewExceptionType("AssertionError", ExceptionType)
	AttributeError          = NewExceptionType("AttributeError", ExceptionType).WithFields("name", "obj")
	BufferError             = NewExceptionType("BufferError", ExceptionType)
	EOFError                = NewExceptionType("EOFError", ExceptionType)
	ImportError             = NewExceptionType("ImportError", ExceptionType).WithFields("msg", "name", "path", "name_from")
	ModuleNotFoundError     = NewExceptionType("ModuleNotFoundError", ImportError)
	LookupError             = NewExceptionType("LookupError", ExceptionType)
	IndexError              = NewExceptionType("IndexError", LookupError)
	KeyError                = NewExceptionType("KeyError", LookupError)
	MemoryError             = NewExceptionType("MemoryError", ExceptionType)
	NameError               = NewExceptionType("NameError", ExceptionType).WithFields("name")
	UnboundLocalError       = NewExceptionType("UnboundLocalError", NameError)
	ReferenceError          = NewExceptionType("ReferenceError", ExceptionType)
	RuntimeError            = NewExceptionType("RuntimeError", ExceptionType)
	NotImplementedError     = NewExceptionType("NotImplementedError", RuntimeError)
	PythonFinalizationError = NewExceptionType("PythonFinalizationError", RuntimeError)
	RecursionError          = NewExceptionType("RecursionError", RuntimeError)
	StopAsyncIteration      = NewExceptionType("StopAsyncIteration", ExceptionType)
	StopIteration           = NewExceptionType("StopIteration", ExceptionType).WithFields("value")
	SystemError             = NewExceptionType("SystemError", ExceptionType)
	TypeError               = NewExceptionType("TypeError", ExceptionType)
	ValueError              = NewExceptionType("ValueError", ExceptionType)

	SyntaxError = NewExceptionType("SyntaxError", ExceptionType).WithFields(
		"msg", "filename", "lineno", "offset", "text", "end_lineno", "end_offset", "print_file_and_line")
	IndentationError = NewExceptionType("IndentationError", SyntaxError)
	TabError         = NewExceptionType("TabError", IndentationError)

	UnicodeError          = NewExceptionType("UnicodeError", ValueError)
	UnicodeDecodeError    = newUnicodeErrorType("UnicodeDecodeError")
	UnicodeEncodeError    = newUnicodeErrorType("UnicodeEncodeError")
	UnicodeTranslateError = newUnicodeErrorType("UnicodeTranslateError")

	OSError = NewExceptionType("OSError", ExceptionType).WithFields(
		"errno", "strerror", "filename", "filename2", "characters_written")
	BlockingIOError        = NewExceptionType("BlockingIOError", OSError)
	ChildProcessError      = NewExceptionType("ChildProcessError", OSError)
	ConnectionError        = NewExceptionType("ConnectionError", OSError)
	BrokenPipeError        = NewExceptionType("BrokenPipeError", ConnectionError)
	ConnectionAbortedError = NewExceptionType("ConnectionAbortedError", ConnectionError)
	ConnectionRefusedError = NewExceptionType("ConnectionRefusedError", ConnectionError)
	ConnectionResetError   = NewExceptionType("ConnectionResetError", ConnectionError)
	FileExistsError        = NewExceptionType("FileExistsError", OSError)
	FileNotFoundError      = NewExceptionType("FileNotFoundError", OSError)
	InterruptedError       = NewExceptionType("InterruptedError", OSError)
	IsADirectoryError      = NewExceptionType("IsADirectoryError", OSError)
	NotADirectoryError     = NewExceptionType("NotADirectoryError", OSError)
	PermissionError        = NewExceptionType("PermissionError", OSError)
	ProcessLookupError     = NewExceptionType("ProcessLookupError", OSError)
	TimeoutError           = NewExceptionType("TimeoutError", OSError)

	Warning                   = NewExceptionType("Warning", ExceptionType)
	BytesWarning              = NewExceptionType("BytesWarning", Warning)
	DeprecationWarning        = NewExceptionType("DeprecationWarning", Warning)
	EncodingWarning           = NewExceptionType("EncodingWarning", Warning)
	FutureWarning             = NewExceptionType("FutureWarning", Warning)
	ImportWarning             = NewExceptionType("ImportWarning", Warning)
	PendingDeprecationWarning = NewExceptionType("PendingDeprecationWarning", Warning)
	ResourceWarning           = NewExceptionType("ResourceWarning", Warning)
	RuntimeWarning            = NewExceptionType("RuntimeWarning", Warning)
	SyntaxWarning             = NewExceptionType("SyntaxWarning", Warning)
	UnicodeWarning            = NewExceptionType("UnicodeWarning", Warning)
	UserWarning               = NewExceptionType("UserWarning", Warning)
)

func newUnicodeErrorType(name string) *Type {
	return NewExceptionType(name, UnicodeError).WithFields("encoding", "object", "start", "end", "reason")
}
