package fuzz

import "testing"

func FuzzMultibyteCodecs(f *testing.F) {
	fuzzScript(f, `
import codecs, io
for name in 'big5hkscs', 'euc_jis_2004', 'euc_kr', 'gb18030', 'hz', 'iso2022_jp_2', 'iso2022_jp_2004', 'iso2022_kr', 'cp932':
    text.encode(name, 'backslashreplace')
    try:
        whole = data.decode(name, 'replace')
        decoder = codecs.getincrementaldecoder(name)('replace')
        pieces = [decoder.decode(data[i:i + 3]) for i in range(0, len(data), 3)]
    except UnicodeDecodeError as error:
        assert error.reason == 'pending buffer overflow'
        continue
    except RuntimeError as error:
        assert str(error) == 'internal codec error'
        continue
    assert ''.join(pieces) + decoder.decode(b'', True) == whole
    file = io.TextIOWrapper(io.BytesIO(data), name, 'replace', '')
    head, place, tail = file.read(len(whole) // 2 + 1), file.tell(), file.read()
    file.seek(place)
    assert head + tail == whole and file.read() == tail, name
`, "漢字か\u309aÊ\u0304", "\x1b$B4A\x1b(B\n\x1b.F\x1bNa\x1b&@\x1b$B0!\x1b$(Q$w", "\x1b$)C\x0eyS\x0f\x1bx", "a~{0!~}~~~\n~",
		"\x81\x30\x81\x30\xe3\x32\x9a\x35\x81\x30", "\xa4\xd4\xa4\xa8\xa4\xc7\xa4\xb1\xa4\xd4", "\xa4\xf7\x8f\xa1\xa1\x88\x62\x8f")
}
