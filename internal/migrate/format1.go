package migrate

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"strings"

	"github.com/dictproc/dictproc/corpus/ingest"
	"github.com/dictproc/dictproc/internal/engine"
	"github.com/dictproc/dictproc/profile"
)

// layoutInFormat1 is what format 1 recorded for a page that was cut by the engine's settings
// and patches. It hashed the settings as Go printed them then.
func layoutInFormat1(e *engine.Engine) (int64, error) {
	p, err := profile.Parse(e.Name, e.Text)
	if err != nil {
		return 0, err
	}
	s := p.Ingest
	sum := sha256.Sum256(fmt.Appendf(nil,
		"1 ingest.Settings{Encoding:%q, Lines:%t, Split:%#v, Remove:%q, Styles:%#v, Start:%s, End:%s, Drop:%s, Opens:%s, Closes:%s, Doubtful:%s, Shared:%s}",
		s.Encoding, s.Lines, s.Split, s.Remove, s.Styles,
		printed(s.Start), printed(s.End), printed(s.Drop), printed(s.Opens), printed(s.Closes), printed(s.Doubtful), printed(s.Shared)))
	return int64(binary.BigEndian.Uint64(sum[:])>>17) ^ e.ReshapesVersion(), nil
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
