package entry

import (
	"slices"
)

// Parsed is all that the stages made of a source. Its record's ID and file depend on
// where the entry stands, so the stages leave them empty.
type Parsed struct {
	Record
	Original Source

	// These are ranges of the text after the repairs.
	Tokens     []Token
	Placements []Placement

	Trips                    []Trip
	Retokenized, Recorrected bool
}

// Trip is one round of attempts that revision sent back upstream.
type Trip struct {
	To    string  `json:"to"`
	Cause string  `json:"cause"`
	Tried []Tried `json:"tried"`
	More  int     `json:"more,omitempty"` // attempts left out of Tried
}

// Tried is one attempt of a trip, and what came of it.
type Tried struct {
	Change  string `json:"change"`
	Outcome string `json:"outcome"`
}

// Result is a Parsed as the store keeps it. A source that has yet to be parsed has no Status.
type Result struct {
	Source
	Status     Status
	Doubted    bool // it has doubts
	Headword   string
	Fields     []byte // Body as JSON
	Tokens     []byte // as PackTokens writes them
	Placements []byte // as PackPlacements does
	Trips      []byte // []Trip as JSON; nil if the entry never went back

	Retokenized, Recorrected bool
}

// Encode makes the result that of a parse, and reuses its buffers.
func (r *Result) Encode(p *Parsed) {
	r.Source, r.Status, r.Doubted, r.Headword = p.Original, p.Status, p.Doubts != nil, p.Headword
	// Each buffer gets about the room that it will need, so as to grow once and not by doubling.
	const nameBytes, placementBytes = 16, 6
	r.Fields = p.Body.AppendJSON(slices.Grow(r.Fields[:0], len(p.Text)+nameBytes*len(p.Placements)))
	r.Tokens = PackTokens(slices.Grow(r.Tokens[:0], len(p.Tokens)), p.Tokens)
	r.Placements = PackPlacements(slices.Grow(r.Placements[:0], placementBytes*len(p.Placements)), p.Placements)
	r.Trips, r.Retokenized, r.Recorrected = nil, p.Retokenized, p.Recorrected
	if p.Trips != nil {
		r.Trips = appendJSON(nil, p.Trips)
	}
}

// Decode undoes Encode, into an empty Parsed. It passes over the parts that were left out of the result.
func (r *Result) Decode(p *Parsed) error {
	p.Status, p.Source.Line, p.Source.Page, p.Text, p.Original = r.Status, r.Line, r.Page, r.Text.Plain, r.Source
	p.Tokens, p.Placements = UnpackTokens(r.Tokens), UnpackPlacements(r.Placements)
	p.Retokenized, p.Recorrected = r.Retokenized, r.Recorrected
	// The decoder would make room for ten senses, which is most of a short entry's cost.
	p.Senses = make([]Node, 0, 1)
	if err := decodeJSON(r.Fields, &p.Body); err != nil {
		return err
	}
	if len(p.Senses) == 0 {
		p.Senses = nil
	}
	return decodeJSON(r.Trips, &p.Trips)
}
