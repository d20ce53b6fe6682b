package corpus

import (
	"bytes"
	"cmp"
	"database/sql"
	"fmt"
	"iter"
	"strings"

	"github.com/dictproc/dictproc/entry"
)

// Row is a stored entry.
type Row struct {
	entry.Result
	Path string // of its file

	// If the selection asked for ids.
	ID       string
	OfCensus string // its doubts, a line each
}

// Decode makes an empty Parsed the row's entry. Its references have no ids.
func (row *Row) Decode(p *entry.Parsed) error {
	p.ID, p.Source.File = row.ID, row.Path
	if err := row.Result.Decode(p); err != nil {
		return fmt.Errorf("the stored entry at %s:%d is damaged (%w); parse it again with: dictproc run --force", row.Path, row.Line, err)
	}
	if row.OfCensus != "" {
		p.Doubts = append(p.Doubts, strings.Split(row.OfCensus, "\n")...)
	}
	return nil
}

// Selection says which entries to read, and how much of each. Its zero value is
// the text and fields of all that have been parsed.
type Selection struct {
	Statuses []entry.Status // nil for any
	Unparsed bool           // also those with no status
	Repaired bool           // only those that have repairs, by whomever
	Doubted  bool           // only those that have doubts; with Statuses, those too. It needs NeedCensus first
	File     int64          // only those of one file
	From     int64          // the key of the first
	Skip     int
	Limit    int // 0 for none

	IDs    bool // also the doubts of the census; needs NeedNames and NeedCensus first
	Styles bool // also the text's styles and annotations, and what patches do to it
	Whole  bool // also the styles, tokens, placements and trips
}

// hasDoubts relies on JSON's escaping of the quotes within values.
const (
	doubtsMember = `"doubts":`
	hasDoubts    = `instr(fields, '` + doubtsMember + `')`
)

// Rows yields the selected entries in source order.
func (r *Reader) Rows(s Selection) iter.Seq2[Row, error] {
	conditions, args := []string{`true`}, list()
	where := func(condition string, values ...any) {
		conditions, args = append(conditions, condition), append(args, values...)
	}
	const hasStatus = `status IN (SELECT value FROM json_each(?))`
	if s.Doubted {
		where(`(`+hasStatus+` OR `+hasDoubts+` OR key IN (SELECT key FROM derived_doubts))`, asJSON(s.Statuses))
	} else if s.Statuses != nil {
		where(hasStatus, asJSON(s.Statuses))
	}
	if !s.Unparsed {
		where(`status NOT NULL`)
	}
	if s.Repaired {
		where(`instr(fields, '"repairs":')`)
	}
	if s.File != 0 {
		where(`files.id = ?`, s.File)
	}
	if s.From != 0 {
		file := s.From >> fileShift
		where(`sort_key >= (SELECT sort_key FROM files WHERE id = ?) AND key >= iif(files.id = ?, ?, 0)`, file, file, s.From)
	}
	rest := strings.Join(conditions, " AND ") + ` ORDER BY sort_key, key LIMIT ? OFFSET ?`
	return r.rows(s, inOrder, rest, append(args, cmp.Or(s.Limit, -1), s.Skip))
}

const withFile = `entries CROSS JOIN files ON files.id = key >> 32`

// Row returns the whole of a parsed entry, with its id. It needs NeedNames first.
func (r *Reader) Row(key int64) (Row, error) {
	for row, err := range r.rows(Selection{IDs: true, Whole: true}, withFile, `key = ?`, list(key)) {
		return row, err
	}
	return Row{}, r.explain(sql.ErrNoRows)
}

func (r *Reader) rows(s Selection, from, where string, args []any) iter.Seq2[Row, error] {
	if r.renewal.Rows == nil {
		return r.storedRows(s, from, where, args)
	}
	s.Styles, s.Whole = true, false
	return r.renewal.Rows(r.storedRows(s, from, where, args))
}

func (r *Reader) storedRows(s Selection, from, where string, args []any) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		var row Row
		var key int64
		var packed packedSource
		columns := `key, path, line, coalesce(page, ''), text, coalesce(status, ''), fields`
		into := list(&key, &row.Path, &row.Line, &row.Page, &row.Text.Plain, (*string)(&row.Status), &row.Fields)
		tables := from
		if s.IDs {
			columns, into, tables = columns+`, derived_ids.id, coalesce(doubts, '')`, append(into, &row.ID, &row.OfCensus), from+` CROSS JOIN derived_ids USING (key) LEFT JOIN derived_doubts USING (key)`
		}
		styled := s.Styles || s.Whole
		if styled {
			columns, into = columns+`, styles, annotations, `+planOfEntry, append(into, &packed.styles, &packed.annotations, &packed.plan)
		}
		if s.Whole {
			columns += `, coalesce(headword, ''), tokens, placements, trips`
			into = append(into, &row.Headword, &row.Tokens, &row.Placements, &row.Trips)
		}
		rowsOf(r.connection, `SELECT `+columns+` FROM `+tables+` WHERE `+where, args, into, func() Row {
			r.setKey(&row.Source, key)
			row.Doubted = s.Whole && bytes.Contains(row.Fields, []byte(doubtsMember))
			if styled {
				packed.unpack(&row.Source)
			}
			return row
		})(yield)
	}
}
