package corpus

import "github.com/dictproc/dictproc/entry"

// An entry's key has its file, its ordinal there, and its part, so that a split moves no other entry.
const (
	fileShift = 32
	partBits  = 9 // for patch.MaxParts; the rest is for ingest.MaxEntries
)

// Key returns an entry's. No key is 0.
func (c *connection) Key(s *entry.Source) int64 {
	return s.File<<fileShift | int64(s.Ordinal)<<c.partBits | int64(s.Part)
}

// setKey is the inverse of Key.
func (c *connection) setKey(s *entry.Source, key int64) {
	within := int(key & (1<<fileShift - 1))
	s.File, s.Ordinal, s.Part = key>>fileShift, within>>c.partBits, within&(1<<c.partBits-1)
}

// ofFile is a condition on key for the file whose id is the first argument.
const ofFile = `key ` + withinFile

const withinFile = `BETWEEN ?1 << 32 AND (?1 << 32) + 0xffffffff`

// inOrder joins each file to its entries. With ORDER BY sort_key, key, SQLite
// walks the two indexes and sorts nothing.
const inOrder = `files CROSS JOIN entries ON ` + keyInFile

const keyInFile = `key BETWEEN files.id << 32 AND (files.id << 32) + 0xffffffff`
