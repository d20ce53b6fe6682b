package entry

import (
	"bytes"
	"fmt"

	"github.com/segmentio/encoding/json"
)

// AppendJSON appends the record as one JSON object, which is safe to print on a terminal.
func (r *Record) AppendJSON(dst []byte) []byte {
	start := len(dst)
	dst = appendJSON(dst, r)
	// JSON lets DEL and the control characters from U+0080 to U+009F stand as they are.
	if bytes.IndexByte(dst[start:], 0x7f) < 0 && bytes.IndexByte(dst[start:], 0xc2) < 0 {
		return dst
	}
	encoded := string(dst[start:])
	dst = dst[:start]
	done := 0
	for at, c := range encoded {
		if 0x7f <= c && c < 0xa0 {
			dst = fmt.Appendf(dst, `%s\u%04x`, encoded[done:at], c)
			done = at + len(string(c))
		}
	}
	return append(dst, encoded[done:]...)
}

// AppendJSON appends the body as one JSON object.
func (b *Body) AppendJSON(dst []byte) []byte { return appendJSON(dst, b) }

func appendJSON[T *Record | *Body | []Trip](dst []byte, value T) []byte {
	dst, _ = json.Append(dst, value, 0) // strings and numbers can't fail
	return dst
}

func decodeJSON[T *Body | *[]Trip](data []byte, into T) error {
	if len(data) == 0 {
		return nil
	}
	_, err := json.Parse(data, into, json.DontMatchCaseInsensitiveStructFields)
	return err
}
