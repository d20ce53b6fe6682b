package corpus

import "github.com/dictproc/dictproc/entry"

// ByPatch is why the text of an entry is skipped that a patch says is none.
const ByPatch = "no entry, by a patch"

// Skip is text of a page that is in no entry.
type Skip struct {
	Place  entry.Place
	Reason string
	Text   string
}

// EachSkipped visits the skipped text in the pages' order.
func (r *Reader) EachSkipped(visit func(Skip) error) error {
	var s Skip
	return r.each(`SELECT path, line, reason, text FROM files CROSS JOIN skipped ON `+keyInFile+` ORDER BY sort_key, line, entry, key`,
		nil, list(&s.Place.File, &s.Place.Line, &s.Reason, &s.Text), func() error { return visit(s) })
}

// SkipCount is how much text was skipped for one reason.
type SkipCount struct {
	Reason                    string
	Places, Characters, Lines int
}

// countSkipped sums the skipped text by reason, largest first.
func (c *connection) countSkipped() (counts []SkipCount, err error) {
	var one SkipCount
	// Each picture has a line.
	err = c.each(`SELECT reason, count(*), sum(length(text)), sum(length(text) - length(replace(text, char(10), '')) + 1) FROM skipped GROUP BY 1 ORDER BY 3 DESC, 1`, nil,
		list(&one.Reason, &one.Places, &one.Characters, &one.Lines), func() error { counts = append(counts, one); return nil })
	return counts, err
}

// Omissions is what the files hold, or ask for, that is in no entry.
type Omissions struct {
	Skipped       []SkipCount // largest first
	Barren        []string    // the files in which no entry starts
	MissingSheets []string    // their addresses
}

// Omissions sums up what was left out.
func (r *Reader) Omissions() (Omissions, error) { return r.omissions() }

// Omissions is the Reader's, with all that has been written.
func (w *Writer) Omissions() (Omissions, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if err := w.flush(); err != nil {
		return Omissions{}, err
	}
	return w.omissions()
}

func (c *connection) omissions() (o Omissions, err error) {
	if o.Skipped, err = c.countSkipped(); err != nil {
		return o, err
	}
	if o.Barren, err = column[string](c, `SELECT path FROM files WHERE entries = 0 AND refusal = '' ORDER BY sort_key`); err != nil {
		return o, err
	}
	o.MissingSheets, err = column[string](c, `SELECT DISTINCT address FROM links WHERE hash = '' ORDER BY 1`)
	return o, err
}
