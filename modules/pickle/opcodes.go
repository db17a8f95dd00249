package pickle

// The opcodes of protocols 0 and 1.
const (
	opAppend         = 'a'
	opAppends        = 'e'
	opBinFloat       = 'G'
	opBinGet         = 'h'
	opBinInt         = 'J'
	opBinInt1        = 'K'
	opBinInt2        = 'M'
	opBinPersID      = 'Q'
	opBinPut         = 'q'
	opBinString      = 'T'
	opBinUnicode     = 'X'
	opBuild          = 'b'
	opDict           = 'd'
	opDup            = '2'
	opEmptyDict      = '}'
	opEmptyList      = ']'
	opEmptyTuple     = ')'
	opFloat          = 'F'
	opGet            = 'g'
	opGlobal         = 'c'
	opInst           = 'i'
	opInt            = 'I'
	opList           = 'l'
	opLong           = 'L'
	opLongBinGet     = 'j'
	opLongBinPut     = 'r'
	opMark           = '('
	opNone           = 'N'
	opObj            = 'o'
	opPersID         = 'P'
	opPop            = '0'
	opPopMark        = '1'
	opPut            = 'p'
	opReduce         = 'R'
	opSetItem        = 's'
	opSetItems       = 'u'
	opShortBinString = 'U'
	opStop           = '.'
	opString         = 'S'
	opTuple          = 't'
	opUnicode        = 'V'
)

// The opcodes of protocol 3.
const (
	opBinBytes      = 'B'
	opShortBinBytes = 'C'
)

// The opcodes of protocols 2, 4 and 5, in order.
const (
	opProto = 0x80 + iota
	opNewObj
	opExt1
	opExt2
	opExt4
	opTuple1
	opTuple2
	opTuple3
	opNewTrue
	opNewFalse
	opLong1
	opLong4
	opShortBinUnicode
	opBinUnicode8
	opBinBytes8
	opEmptySet
	opAddItems
	opFrozenSet
	opNewObjEx
	opStackGlobal
	opMemoize
	opFrame
	opByteArray8
	opNextBuffer
	opReadOnlyBuffer
)

// operandWidths holds the size of the little-endian number that follows an opcode.
var operandWidths = [256]uint8{
	opBinGet: 1, opBinInt1: 1, opBinPut: 1, opExt1: 1, opLong1: 1, opProto: 1,
	opShortBinBytes: 1, opShortBinString: 1, opShortBinUnicode: 1,
	opBinInt2: 2, opExt2: 2,
	opBinBytes: 4, opBinInt: 4, opBinString: 4, opBinUnicode: 4, opExt4: 4, opLong4: 4, opLongBinGet: 4, opLongBinPut: 4,
	opBinBytes8: 8, opBinFloat: 8, opBinUnicode8: 8, opByteArray8: 8, opFrame: 8,
}

// opcodeNames holds the name that the module gives to each opcode.
var opcodeNames = [...]string{
	opAddItems: "ADDITEMS", opAppend: "APPEND", opAppends: "APPENDS", opBinBytes: "BINBYTES", opBinBytes8: "BINBYTES8",
	opBinFloat: "BINFLOAT", opBinGet: "BINGET", opBinInt: "BININT", opBinInt1: "BININT1", opBinInt2: "BININT2",
	opBinPersID: "BINPERSID", opBinPut: "BINPUT", opBinString: "BINSTRING", opBinUnicode: "BINUNICODE",
	opBinUnicode8: "BINUNICODE8", opBuild: "BUILD", opByteArray8: "BYTEARRAY8", opDict: "DICT", opDup: "DUP",
	opEmptyDict: "EMPTY_DICT", opEmptyList: "EMPTY_LIST", opEmptySet: "EMPTY_SET", opEmptyTuple: "EMPTY_TUPLE", opExt1: "EXT1",
	opExt2: "EXT2", opExt4: "EXT4", opFloat: "FLOAT", opFrame: "FRAME", opFrozenSet: "FROZENSET", opGet: "GET", opGlobal: "GLOBAL",
	opInst: "INST", opInt: "INT", opList: "LIST", opLong: "LONG", opLong1: "LONG1", opLong4: "LONG4", opLongBinGet: "LONG_BINGET",
	opLongBinPut: "LONG_BINPUT", opMark: "MARK", opMemoize: "MEMOIZE", opNewFalse: "NEWFALSE", opNewObj: "NEWOBJ",
	opNewObjEx: "NEWOBJ_EX", opNewTrue: "NEWTRUE", opNextBuffer: "NEXT_BUFFER", opNone: "NONE", opObj: "OBJ", opPersID: "PERSID",
	opPop: "POP", opPopMark: "POP_MARK", opProto: "PROTO", opPut: "PUT", opReadOnlyBuffer: "READONLY_BUFFER", opReduce: "REDUCE",
	opSetItem: "SETITEM", opSetItems: "SETITEMS", opShortBinBytes: "SHORT_BINBYTES", opShortBinString: "SHORT_BINSTRING",
	opShortBinUnicode: "SHORT_BINUNICODE", opStackGlobal: "STACK_GLOBAL", opStop: "STOP", opString: "STRING", opTuple: "TUPLE",
	opTuple1: "TUPLE1", opTuple2: "TUPLE2", opTuple3: "TUPLE3", opUnicode: "UNICODE",
}
