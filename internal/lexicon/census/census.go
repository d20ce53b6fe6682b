// Package census counts what a dictionary's entries have, and doubts those that are unlike the
// rest or far out of order. It needs no more than a glance at each, so a run can take it in passing.
package census

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/dictproc/dictproc/entry"
)

// Glance is what the census keeps of an entry.
type Glance struct {
	start   start
	members members
	bytes   int32
	parsed  bool
	flagged bool // it is partial or failed
	settled bool // an editor has confirmed it
	odd     *oddities
}

// oddities is what few entries have.
type oddities struct {
	doubt  string // the kind of its first
	repair string // why revision last changed it
}

// members is a set of entry.Member, a bit each.
type members uint32

// meaning is the members of which an entry needs one to explain anything.
const meaning members = 1<<entry.MemberDefinition | 1<<entry.MemberTranslation | 1<<entry.MemberXrefTarget | 1<<entry.MemberSubentry

// At glances at a result, which needs its placements and its plan.
func At(r *entry.Result) Glance {
	if r.Status == "" {
		return Glance{}
	}
	g := Glance{start: startOf(r.Headword), bytes: int32(len(r.Text.Plain)), parsed: true, flagged: r.Status == entry.Partial ||
		r.Status == entry.Failed, settled: r.Plan().Confirmed}
	for member := range entry.PackedMembers(r.Placements) {
		g.members |= 1 << member
	}
	var p entry.Parsed
	if (r.Doubted || r.Status == entry.Repaired) && r.Decode(&p) == nil {
		g.odd = &oddities{}
		if p.Doubts != nil {
			g.odd.doubt = entry.DoubtKind(p.Doubts[0])
		}
		for _, repair := range p.Repairs {
			if repair.By == entry.ByRevision {
				g.odd.repair = repair.Reason
			}
		}
	}
	return g
}

// HasOwnDoubts reports whether the entry had doubts before the census.
func (g *Glance) HasOwnDoubts() bool { return g.odd != nil && g.odd.doubt != "" }

// Counts says how many entries have each thing, by its name.
type Counts map[string]int

// The names, and what those of members, repairs and doubts start with.
const (
	entries    = "entries"
	size       = "bytes"
	explained  = "meaning"
	flagged    = "flagged"
	withMember = "member:"
	withRepair = "repair:"
	withDoubt  = "doubt:"
)

// Add counts some entries, or with a sign of -1 takes them off.
func (c Counts) Add(glances []Glance, sign int) {
	var all, bytes, flags int
	sets := map[members]int{}
	for i := range glances {
		g := &glances[i]
		if !g.parsed {
			continue
		}
		all, bytes = all+1, bytes+int(g.bytes)
		sets[g.members]++
		if g.flagged && !g.HasOwnDoubts() {
			flags++
		}
		if g.odd != nil && g.odd.repair != "" {
			c[withRepair+g.odd.repair] += sign
		}
		if g.HasOwnDoubts() {
			c[withDoubt+g.odd.doubt] += sign
		}
	}
	c[entries], c[size], c[flagged] = c[entries]+sign*all, c[size]+sign*bytes, c[flagged]+sign*flags
	for set, count := range sets {
		if set&meaning != 0 {
			c[explained] += sign * count
		}
		for ; set != 0; set &= set - 1 {
			c[withMember+entry.Member(bits.TrailingZeros32(uint32(set))).Info().Path] += sign * count
		}
	}
}

// Entries counts all that are parsed.
func (c Counts) Entries() int { return c[entries] }

// Bytes is the size of their text.
func (c Counts) Bytes() int { return c[size] }

// Explained counts those that have a definition, a translation, a reference or a subentry.
func (c Counts) Explained() int { return c[explained] }

// Flagged counts those that are partial or failed, and have no doubts of their own.
func (c Counts) Flagged() int { return c[flagged] }

// With counts those that have a member anywhere.
func (c Counts) With(member entry.Member) int { return c[withMember+member.Info().Path] }

// Doubts counts the entries that have doubts of their own, by the kind of the first.
func (c Counts) Doubts() map[string]int { return c.named(withDoubt) }

func (c Counts) named(prefix string) map[string]int {
	some := map[string]int{}
	for name, count := range c {
		if rest, found := strings.CutPrefix(name, prefix); found && count > 0 {
			some[rest] = count
		}
	}
	return some
}

// Norms is what the counts make usual. An entry's doubts depend only on these and on its neighbours.
type Norms struct {
	expected  members  // nearly all have each of these
	explained bool     // nearly all explain something
	longest   int32    // in bytes, beyond which one with few parts is strange
	repairs   []string // that recur
}

// Equal reports whether two norms give the same doubts.
func (n Norms) Equal(other Norms) bool {
	return n.expected == other.expected && n.explained == other.explained && n.longest == other.longest && slices.Equal(n.repairs, other.repairs)
}

// expectable is the members whose absence is news, with what a doubt calls them.
var expectable = []struct {
	entry.Member
	name string
}{{entry.MemberPOS, "part of speech"}, {entry.MemberPronunciation, "pronunciation"}}

// Norms returns those of the counts.
func (c Counts) Norms() (n Norms) {
	const fewest, fewestRepairs = 40, 10
	all := c[entries]
	if all < fewest {
		return n
	}
	for _, m := range expectable {
		if 200*(all-c.With(m.Member)) <= max(all, 200) {
			n.expected |= 1 << m.Member
		}
	}
	n.explained = 10*(all-c[explained]) <= all
	// A power of two, so that a correction seldom changes it.
	const times, atLeast = 32, 2048
	n.longest = max(int32(times)<<bits.Len(uint(c[size]/all)), atLeast)
	for reason, count := range c.named(withRepair) {
		if count >= fewestRepairs && 20*count > all {
			n.repairs = append(n.repairs, reason)
		}
	}
	slices.Sort(n.repairs)
	return n
}

// Doubts returns those of one entry of a series, which must have all of its Reach on both sides, or the book's end.
func (n Norms) Doubts(series []Glance, i int) (doubts []string) {
	g := &series[i]
	if !g.parsed || g.settled {
		return nil
	}
	if among := strays(series, i); among != "" {
		doubts = append(doubts, "headword far out of order: those around it start with "+among)
	}
	const unlike = "unlike the other entries: "
	if n.explained && g.members&meaning == 0 && !g.flagged {
		doubts = append(doubts, unlike+"it explains nothing")
	}
	for _, m := range expectable {
		// A mere pointer needs neither.
		if n.expected&^g.members&(1<<m.Member) != 0 && g.members&(1<<entry.MemberXrefTarget) == 0 && !g.flagged {
			doubts = append(doubts, unlike+"it has no "+m.name)
		}
	}
	const parts = 1<<entry.MemberN | 1<<entry.MemberSubentry | 1<<entry.MemberExample
	if n.longest > 0 && g.bytes > n.longest && g.members&parts == 0 {
		doubts = append(doubts, unlike+"it is very long, and may hold text that isn't its own")
	}
	if g.odd != nil && slices.Contains(n.repairs, g.odd.repair) {
		doubts = append(doubts, "a repair recurs so often that the grammar may be at fault: "+g.odd.repair)
	}
	return doubts
}
