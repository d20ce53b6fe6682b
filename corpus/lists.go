package corpus

import (
	"errors"

	"github.com/dictproc/dictproc/entry"
)

// List is a list of entries that an editor goes through.
type List string

// An entry may be on both.
const (
	Queue    List = "queue"   // those that are partial or failed, or have doubts
	Repaired List = "repairs" // those whose status is repaired
)

// listEntries gives the lists' rows for the entries that meet a condition. A doubt's kind is as entry.DoubtKind has it.
func listEntries(condition string) string {
	return `WITH listed AS MATERIALIZED (SELECT key, status, fields ->> '$.failures[0].cause' AS cause, coalesce(fields ->> '$.doubts[0]', kind) || ': ' AS doubt,
			fields ->> '$.repairs[#-1].reason' AS reason FROM entries LEFT JOIN derived_doubts USING (key) WHERE (status != 'ok' OR kind NOT NULL OR ` + hasDoubts + `) AND ` + condition + `)
		SELECT 'queue', key, status, coalesce(cause, substr(doubt, 1, instr(doubt, ': ') - 1)) FROM listed WHERE coalesce(cause, doubt) NOT NULL
		UNION ALL SELECT 'repairs', key, status, reason FROM listed WHERE status = 'repaired' AND reason NOT NULL`
}

// NeedLists makes sure of the lists. It needs NeedCensus first, and comes before any other reading.
func (r *Reader) NeedLists() error {
	return r.need(derivation{"derived_lists", func(schema string) error {
		return r.exec(`CREATE TABLE ` + schema + `.derived_lists (list TEXT, key INTEGER, status TEXT, kind TEXT, PRIMARY KEY (list, key)) WITHOUT ROWID;
			INSERT INTO ` + schema + `.derived_lists ` + listEntries(`true`))
	}})
}

// relist brings the lists up to date with the entries of some keys, which may be gone.
func (w *Writer) relist(keys string) error {
	if found, err := w.has("derived_lists"); err != nil || !found {
		return err
	}
	return errors.Join(
		w.exec(`DELETE FROM derived_lists WHERE list IN ('queue', 'repairs') AND `+amongKeys, keys),
		w.exec(`INSERT INTO derived_lists `+listEntries(amongKeys), keys))
}

// Listing is a list, or those of its entries that have a kind or a status.
type Listing struct {
	List   List
	Kind   string
	Status entry.Status
}

// ofListing is a condition, with a Listing as the first three arguments.
const ofListing = `list = ?1 AND ?2 IN ('', kind) AND ?3 IN ('', derived_lists.status)`

func (l Listing) args(more ...any) []any {
	return append(list(string(l.List), l.Kind, string(l.Status)), more...)
}

// Listed is an entry on a list.
type Listed struct {
	Key      int64
	ID, Kind string
	Start    string // of its text
	Place    entry.Place
}

// startLength is how many characters a Listed has.
const startLength = 200

// ListPart returns some of a listing's entries, in source order. It needs NeedNames and NeedLists first.
func (r *Reader) ListPart(l Listing, skip, limit int) (part []Listed, err error) {
	var one Listed
	err = r.each(`SELECT key, id, kind, substr(text, 1, ?6), path, line FROM (
			SELECT sort_key, path, key, kind FROM files CROSS JOIN derived_lists ON `+keyInFile+` WHERE `+ofListing+` ORDER BY sort_key, key LIMIT ?4 OFFSET ?5
		) CROSS JOIN derived_ids USING (key) CROSS JOIN entries USING (key) ORDER BY sort_key, key`,
		l.args(limit, skip, startLength), list(&one.Key, &one.ID, &one.Kind, &one.Start, &one.Place.File, &one.Place.Line),
		func() error { part = append(part, one); return nil })
	return part, err
}

// CountListed counts a listing's entries.
func (r *Reader) CountListed(l Listing) (count int, err error) {
	err = r.row(`SELECT count(*) FROM derived_lists WHERE `+ofListing, l.args()...).Scan(&count)
	return count, r.explain(err)
}

// CountListedBefore counts those of a listing's entries that come before a key, which needn't be among them.
func (r *Reader) CountListedBefore(l Listing, key int64) (count int, err error) {
	err = r.row(`SELECT count(*) FROM files CROSS JOIN derived_lists ON key BETWEEN files.id << 32 AND iif(files.id = ?4 >> 32, ?4 - 1, (files.id << 32) + 0xffffffff)
		WHERE sort_key <= (SELECT sort_key FROM files WHERE id = ?4 >> 32) AND `+ofListing, l.args(key)...).Scan(&count)
	return count, r.explain(err)
}

// ListKinds counts a list's entries by kind.
func (r *Reader) ListKinds(l List) (map[string]int, error) {
	return r.countsOf(`SELECT kind, count(*) FROM derived_lists WHERE list = ? GROUP BY 1`, string(l))
}
