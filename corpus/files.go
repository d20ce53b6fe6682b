package corpus

import (
	"database/sql"
	"errors"
)

// File is a page that the database knows.
type File struct {
	ID       int64
	Path     string // below Root
	SortKey  string // gives the pages' order
	Root     string
	Hash     string
	Encoding string
	Given    string // the encoding that the user named, if any
	Layout   int64
	Entries  int // or Incomplete

	Reader               int    // the version of the code that read it
	MayContinue, Dangles bool   // as in ingest.Edges
	Refusal              string // why it couldn't be read, if it couldn't
}

// Leads reports whether an entry may run on from the file into the one after it.
func (f File) Leads(next File) bool { return f.Root == next.Root && (f.Dangles || next.MayContinue) }

// Incomplete is the Entries of a file that has not been read to its end.
const Incomplete = -1

// Profile is the profile that the database was made with.
type Profile struct {
	Origin  string
	Name    string
	Version int64
	Text    []byte
}

// The origins of a profile that is in no file.
const (
	BuiltIn  = "built-in"
	Inferred = "inferred"
	Given    = "given" // by a Go program
)

// Files lists the pages in their natural order.
func (c *connection) Files() ([]File, error) {
	var files []File
	var f File
	err := c.each(`SELECT id, path, sort_key, root, hash, encoding, given, layout, coalesce(entries, ?), reader, may_continue, dangles, refusal
		FROM files ORDER BY sort_key`, list(Incomplete),
		list(&f.ID, &f.Path, &f.SortKey, &f.Root, &f.Hash, &f.Encoding, &f.Given, &f.Layout, &f.Entries, &f.Reader, &f.MayContinue, &f.Dangles, &f.Refusal),
		func() error { files = append(files, f); return nil })
	return files, err
}

// Link is a style sheet that a file asked for.
type Link struct {
	File    int64
	Address string
	Hash    string // empty if none was found
}

// Links lists every file's links.
func (c *connection) Links() (links []Link, err error) {
	var l Link
	err = c.each(`SELECT file, address, hash FROM links`, nil, list(&l.File, &l.Address, &l.Hash), func() error { links = append(links, l); return nil })
	return links, err
}

// Profile returns the stored profile, which has no Text if there is none yet.
func (c *connection) Profile() (Profile, error) {
	var p Profile
	err := c.row(`SELECT origin, name, version, text FROM profile`).Scan(&p.Origin, &p.Name, &p.Version, &p.Text)
	if errors.Is(err, sql.ErrNoRows) {
		err = nil
	}
	return p, c.explain(err)
}
