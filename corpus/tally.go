package corpus

import "github.com/dictproc/dictproc/entry"

// Tally counts what a database holds.
type Tally struct {
	Statuses        map[entry.Status]int
	Unprocessed     int // entries with no result
	Outdated        int // entries whose result came from another profile
	Files           int
	IncompleteFiles int
	Encodings       []string
}

// Entries counts all the entries.
func (t Tally) Entries() int {
	total := t.Unprocessed
	for _, count := range t.Statuses {
		total += count
	}
	return total
}

const countStatuses = `SELECT coalesce(status, '') AS status, version IS NOT (SELECT version FROM profile) AS outdated, count(*) AS count FROM entries GROUP BY 1, 2`

// Tally counts the entries and files.
func (r *Reader) Tally() (Tally, error) {
	t := Tally{Statuses: map[entry.Status]int{}}
	counts := derivation{"derived_tally", func(schema string) error {
		return r.exec(`CREATE TABLE ` + schema + `.derived_tally AS ` + countStatuses)
	}}
	if err := r.need(counts); err != nil {
		return t, err
	}
	var status entry.Status
	var outdated bool
	var count, incomplete int
	err := r.each(`SELECT status, outdated, count FROM derived_tally`, nil, list(&status, &outdated, &count), func() error {
		if status == "" {
			t.Unprocessed += count
			return nil
		}
		t.Statuses[status] += count
		if outdated {
			t.Outdated += count
		}
		return nil
	})
	if err != nil {
		return t, err
	}
	var encoding string
	err = r.each(`SELECT encoding, count(*), count(*) - count(entries) FROM files GROUP BY 1`, nil, list(&encoding, &count, &incomplete), func() error {
		t.Encodings, t.Files, t.IncompleteFiles = append(t.Encodings, encoding), t.Files+count, t.IncompleteFiles+incomplete
		return nil
	})
	return t, err
}

// Finished reports whether the last run left nothing to do.
func (t Tally) Finished() bool { return t.Unprocessed+t.Outdated+t.IncompleteFiles == 0 }

// CountParsed counts the entries that have a result.
func (r *Reader) CountParsed() (count int, err error) {
	err = r.row(`SELECT count(*) FROM entries WHERE status NOT NULL`).Scan(&count)
	return count, r.explain(err)
}

// Skip is text of a page that is in no entry.
type Skip struct {
	Place  entry.Place
	Reason string
	Text   string
}

// EachSkipped visits the skipped text in the pages' order.
func (r *Reader) EachSkipped(visit func(Skip) error) error {
	var s Skip
	return r.each(`SELECT path, line, reason, text FROM files CROSS JOIN skipped ON key BETWEEN files.id << 32 AND (files.id << 32) + 0xffffffff ORDER BY sort_key, key`,
		nil, list(&s.Place.File, &s.Place.Line, &s.Reason, &s.Text), func() error { return visit(s) })
}

// SkipCount is how much text was skipped for one reason.
type SkipCount struct {
	Reason             string
	Places, Characters int
}

// CountSkipped sums the skipped text by reason, largest first.
func (r *Reader) CountSkipped() (counts []SkipCount, err error) {
	var c SkipCount
	err = r.each(`SELECT reason, count(*), sum(length(text)) FROM skipped GROUP BY 1 ORDER BY 3 DESC, 1`, nil,
		list(&c.Reason, &c.Places, &c.Characters), func() error { counts = append(counts, c); return nil })
	return counts, err
}
