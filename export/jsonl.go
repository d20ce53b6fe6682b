// Package export writes a database's entries in the formats that other programs read.
package export

import (
	"io"

	"github.com/dictproc/dictproc/corpus"
)

// JSONL writes a JSON object a line, in source order.
func JSONL(w io.Writer, db *corpus.Reader) error {
	var buf []byte
	err := db.Each(nil, func(row *corpus.Row) (err error) {
		if buf, err = row.AppendJSON(buf); err != nil {
			return err
		}
		if buf = append(buf, '\n'); len(buf) > 64<<10 {
			_, err = w.Write(buf)
			buf = buf[:0]
		}
		return err
	})
	if err == nil {
		_, err = w.Write(buf)
	}
	return err
}
