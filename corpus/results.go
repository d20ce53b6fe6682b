package corpus

import (
	"encoding/json"

	"github.com/dictproc/dictproc/entry"
)

// EachResult visits a file's entries in order, each with its source, status,
// headword and fields. An unprocessed one has no status.
func (r *Reader) EachResult(file int64, visit func(entry.Result) error) error {
	var result entry.Result
	var key int64
	var styles []byte
	return r.each(`SELECT key, line, text, styles, coalesce(status, ''), coalesce(headword, ''), coalesce(fields, '{}') FROM entries WHERE `+ofFile+` ORDER BY key`, list(file),
		list(&key, &result.Line, &result.Text.Plain, &styles, (*string)(&result.Status), &result.Headword, &result.Fields), func() error {
			one := result
			one.File, one.Ordinal = splitKey(key)
			unpackStyles(styles, &one.Source)
			return visit(one)
		})
}

// Samples returns up to count records, spread evenly over the dictionary. They
// have no ids, which spares building the index.
func (r *Reader) Samples(count int) ([]entry.Record, error) {
	var total int
	if err := r.row(`SELECT count(*) FROM entries WHERE status IS NOT NULL`).Scan(&total); err != nil {
		return nil, r.explain(err)
	}
	samples := make([]entry.Record, min(count, total))
	for i := range samples {
		s := &samples[i]
		var fields []byte
		err := r.row(`SELECT status, path, line, text, fields FROM `+inOrder+` WHERE status IS NOT NULL ORDER BY sort_key, key LIMIT 1 OFFSET ?`,
			(2*i+1)*total/(2*len(samples))).Scan((*string)(&s.Status), &s.Source.File, &s.Source.Line, &s.Text, &fields)
		if err == nil {
			err = json.Unmarshal(fields, &s.Body)
		}
		if err != nil {
			return nil, r.explain(err)
		}
	}
	return samples, nil
}
