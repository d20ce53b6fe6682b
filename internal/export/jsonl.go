// Package export writes a database's entries in the formats that other programs read.
package export

import (
	"io"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/profile"
)

// Format writes the entries that have one of the statuses, or all if they are nil.
type Format func(w io.Writer, db *corpus.Reader, about profile.About, statuses []entry.Status) error

// JSONL writes a JSON object a line, in source order.
func JSONL(w io.Writer, db *corpus.Reader, _ profile.About, statuses []entry.Status) error {
	var buf []byte
	err := db.Each(statuses, func(row *corpus.Row) (err error) {
		if buf, err = row.AppendJSON(buf); err != nil {
			return err
		}
		buf = append(buf, '\n')
		if len(buf) > 64<<10 {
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
