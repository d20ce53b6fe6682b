package corpus

import "github.com/dictproc/dictproc/entry"

// Tally counts what a database holds.
type Tally struct {
	Statuses        map[entry.Status]int
	Doubted         int // entries with doubts, of any status
	Unprocessed     int // entries with no result
	Outdated        int // entries whose result came from another profile
	Files           int
	IncompleteFiles int
	Unplaced        int // patches that have yet to be sought in the files
	Encodings       []string
	Refusals        []string // of the files that couldn't be read, which are not among Files
}

// Entries counts all the entries.
func (t Tally) Entries() int {
	total := t.Unprocessed
	for _, count := range t.Statuses {
		total += count
	}
	return total
}

// countStatuses counts the entries that meet a condition.
func countStatuses(condition string) string {
	return `SELECT coalesce(status, '') AS status, version IS NOT (SELECT version FROM profile) AS outdated,
		count(*) AS count, count(nullif(` + hasDoubts + `, 0)) AS doubted FROM entries WHERE ` + condition + ` GROUP BY 1, 2`
}

// retally adds the entries of some keys to the derived counts, or with a sign of -1 takes them off.
func (w *Writer) retally(keys string, sign int) error {
	if found, err := w.has("derived_tally"); err != nil || !found {
		return err
	}
	return w.exec(`INSERT INTO derived_tally SELECT status, outdated, ?2 * count, ?2 * doubted FROM (`+countStatuses(amongKeys)+`)`, keys, sign)
}

// Tally counts the entries and files.
func (r *Reader) Tally() (Tally, error) {
	t := Tally{Statuses: map[entry.Status]int{}}
	counts := derivation{"derived_tally", func(schema string) error {
		return r.exec(`CREATE TABLE ` + schema + `.derived_tally AS ` + countStatuses(`true`))
	}}
	if err := r.need(counts); err != nil {
		return t, err
	}
	var status entry.Status
	var outdated bool
	var count, doubted, incomplete int
	columns := `status, outdated, sum(count), sum(doubted)`
	if r.IsOldFormat() {
		columns = `status, outdated, sum(count), 0` // it stores no doubts
	}
	err := r.each(`SELECT `+columns+` FROM derived_tally GROUP BY 1, 2 HAVING sum(count) > 0`, nil, list(&status, &outdated, &count, &doubted), func() error {
		if status == "" {
			t.Unprocessed += count
			return nil
		}
		t.Statuses[status] += count
		t.Doubted += doubted
		if outdated {
			t.Outdated += count
		}
		return nil
	})
	if err != nil {
		return t, err
	}
	var encoding string
	err = r.each(`SELECT encoding, count(*), count(*) - count(entries) FROM files WHERE refusal = '' GROUP BY 1`, nil, list(&encoding, &count, &incomplete), func() error {
		t.Encodings, t.Files, t.IncompleteFiles = append(t.Encodings, encoding), t.Files+count, t.IncompleteFiles+incomplete
		return nil
	})
	if err != nil {
		return t, err
	}
	if t.Unplaced, err = r.CountUnplaced(); err != nil {
		return t, err
	}
	t.Refusals, err = column[string](r.connection, `SELECT refusal FROM files WHERE refusal != '' ORDER BY sort_key`)
	return t, err
}

// Finished reports whether the last run left nothing to do.
func (t Tally) Finished() bool { return t.Unprocessed+t.Outdated+t.IncompleteFiles+t.Unplaced == 0 }

// CountParsed counts the entries that have a result.
func (r *Reader) CountParsed() (count int, err error) {
	err = r.row(`SELECT count(*) FROM entries WHERE status NOT NULL`).Scan(&count)
	return count, r.explain(err)
}
