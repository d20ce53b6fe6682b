package revision

import (
	"fmt"
	"strings"

	"github.com/dictproc/dictproc/entry"
)

// The log of an entry's trips is for people, so it is kept short.
const maxTrips, maxTried = 12, 6

const (
	solves   = "mends it"
	advances = "gets farther"
	fails    = "no better"
)

func (set *Settings) logTrip(s *Search, route Route) {
	if len(s.Trips) > maxTrips {
		return
	}
	trip := entry.Trip{To: "corrector", Cause: "more trips followed"}
	if route == ToTokenizer {
		trip.To = "tokenizer"
	}
	if len(s.Trips) < maxTrips {
		trip.Cause, _ = cause(s.Best, s.problem)
	}
	s.Trips = append(s.Trips, trip)
}

func (s *Search) logTried(c *candidate, outcome string) {
	trip := &s.Trips[len(s.Trips)-1]
	if len(s.Trips) > maxTrips || len(trip.Tried) >= maxTried && outcome != solves || len(trip.Tried) >= 2*maxTried {
		trip.More++
		return
	}
	changes := make([]string, len(c.added))
	for i, edit := range c.added {
		changes[i] = s.describe(edit)
	}
	trip.Tried = append(trip.Tried, entry.Tried{Change: strings.Join(changes, ", and "), Outcome: outcome})
}

func (s *Search) describe(edit entry.Edit) string {
	const context = 16
	before := entry.OneLine(strings.ToValidUTF8(s.source[max(0, edit.At-context):edit.At], ""))
	switch {
	case edit.Kind != entry.TextEdit:
		return fmt.Sprintf("“%s”: %s", edit.Old, edit.Reason)
	case edit.Old == "":
		return "insert " + edit.New + " after “" + before + "”"
	case edit.New == "":
		return "delete " + edit.Old + " after “" + before + "”"
	}
	return "put " + edit.New + " for " + edit.Old + " after “" + before + "”"
}
