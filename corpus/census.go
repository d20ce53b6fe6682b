package corpus

import (
	"errors"
	"strings"

	"github.com/dictproc/dictproc/entry"
)

// Census is counts over all entries, and the doubts that come of comparing them.
type Census struct {
	Counts map[string]int
	Doubts []Doubts
}

// Doubts is those that the census has about one entry.
type Doubts struct {
	Key   int64
	Texts []string
	Alone bool // the entry has none of its own
}

// NeedCensus makes sure of the census, which it may take more than once. It comes before any other reading.
func (r *Reader) NeedCensus(take func() (Census, error)) error {
	return r.need(derivation{"derived_doubts", func(schema string) error {
		census, err := take()
		if err != nil {
			return err
		}
		err = r.exec(strings.ReplaceAll(`CREATE TABLE $.derived_counts (name TEXT PRIMARY KEY, count INTEGER) WITHOUT ROWID;
			CREATE TABLE $.derived_doubts (key INTEGER PRIMARY KEY, kind TEXT, doubts TEXT, alone INTEGER)`, "$", schema))
		if err != nil {
			return err
		}
		return r.putCensus(schema, census)
	}})
}

func (r *Reader) putCensus(schema string, census Census) (err error) {
	counts := &inserter{connection: r.connection, table: schema + ".derived_counts", columns: 2}
	doubts := &inserter{connection: r.connection, table: schema + ".derived_doubts", columns: 4}
	defer counts.close()
	defer doubts.close()
	for name, count := range census.Counts {
		err = errors.Join(err, counts.add(name, int64(count)))
	}
	for _, d := range census.Doubts {
		err = errors.Join(err, doubts.add(d.Key, entry.DoubtKind(d.Texts[0]), strings.Join(d.Texts, "\n"), d.Alone))
	}
	return errors.Join(err, counts.flush(), doubts.flush())
}

// HasCensus reports whether the census has been taken.
func (r *Reader) HasCensus() (bool, error) { return r.has("derived_doubts") }

// Counts returns those of the census. It needs NeedCensus first.
func (r *Reader) Counts() (map[string]int, error) {
	return r.countsOf(`SELECT name, count FROM derived_counts`)
}

// DoubtsOfCensus counts the entries that have no doubts but those of the census, by the kind of the first. It needs NeedCensus first.
func (r *Reader) DoubtsOfCensus() (map[string]int, error) {
	return r.countsOf(`SELECT kind, count(*) FROM derived_doubts WHERE alone GROUP BY 1`)
}

func (r *Reader) countsOf(query string, args ...any) (map[string]int, error) {
	counts := map[string]int{}
	var name string
	var count int
	return counts, r.each(query, args, list(&name, &count), func() error {
		counts[name] = count
		return nil
	})
}

// ChangeCensus replaces the counts, and the doubts of some keys, or of all if those are nil. The reader must be a writer's.
func (r *Reader) ChangeCensus(census Census, keys []int64) error {
	return r.writer.changeInPlace(func() (err error) {
		if keys == nil {
			keys, err = column[int64](r.connection, `SELECT key FROM derived_doubts`)
			for _, d := range census.Doubts {
				keys = append(keys, d.Key)
			}
		}
		return errors.Join(err, r.exec(`DELETE FROM derived_counts; DELETE FROM derived_doubts WHERE `+amongKeys, asJSON(keys)), r.putCensus("main", census), r.writer.relist(asJSON(keys)))
	})
}

// KeyBefore returns the key of the parsed entry that stands some places before a key, or else that of the first. It is 0 if none does.
func (r *Reader) KeyBefore(key int64, places int) (before int64, err error) {
	err = r.each(`SELECT key FROM files CROSS JOIN entries ON key BETWEEN files.id << 32 AND iif(files.id = ?1 >> 32, ?1 - 1, (files.id << 32) + 0xffffffff)
		WHERE sort_key <= (SELECT sort_key FROM files WHERE id = ?1 >> 32) AND status NOT NULL ORDER BY sort_key DESC, key DESC LIMIT ?2`,
		list(key, places), list(&before), func() error { return nil })
	return before, err
}
