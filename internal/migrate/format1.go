package migrate

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"strings"

	"github.com/dictproc/dictproc/corpus/ingest"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/engine"
	"github.com/dictproc/dictproc/internal/review/patch"
	"github.com/dictproc/dictproc/profile"
)

// layoutInFormat1 is what format 1 recorded for a page that was cut by the engine's settings
// and patches. It hashed the settings as Go printed them then.
func layoutInFormat1(e *engine.Engine, patches []patch.Patch) (int64, error) {
	p, err := profile.Parse(e.Name, e.Text)
	if err != nil {
		return 0, err
	}
	s := p.Ingest
	sum := sha256.Sum256(fmt.Appendf(nil,
		"1 ingest.Settings{Encoding:%q, Lines:%t, Split:%#v, Remove:%q, Styles:%#v, Start:%s, End:%s, Drop:%s, Opens:%s, Closes:%s, Doubtful:%s, Shared:%s}",
		s.Encoding, s.Lines, s.Split, s.Remove, s.Styles,
		printed(s.Start), printed(s.End), printed(s.Drop), printed(s.Opens), printed(s.Closes), printed(s.Doubtful), printed(s.Shared)))
	return int64(binary.BigEndian.Uint64(sum[:])>>17) ^ reshapesInFormat1(patches, e.Layout.Classes), nil
}

// reshapesInFormat1 is the part that splits, joins and removals had in a layout's version.
func reshapesInFormat1(patches []patch.Patch, classes entry.Classes) (version int64) {
	hash := fnv.New32a()
	for _, p := range patches {
		if _, err := classes.ParseMarkup(p.Old); p.Structural() && err == nil {
			hash.Write([]byte(p.ID()))
			version = int64(hash.Sum32())
		}
	}
	return version
}

func printed(rules []ingest.Rule) string {
	if rules == nil {
		return "[]ingest.Rule(nil)"
	}
	var items []string
	for _, r := range rules {
		items = append(items, fmt.Sprintf("ingest.Rule{File:%q, At:%q, In:%q, Match:%q, Not:%q}", r.File, r.At, r.In, r.Match, r.Not))
	}
	return "[]ingest.Rule{" + strings.Join(items, ", ") + "}"
}
