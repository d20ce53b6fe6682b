package pipeline

import (
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/pipeline/actor"
	"github.com/dictproc/dictproc/stages/revision"
)

// Item is an entry in flight. Only the stage that holds it touches it.
type Item struct {
	Result entry.Result  // has the source; the rest is for the sink
	into   *entry.Parsed // where Runner.Parse wants the outcome instead

	next   Stage
	first  entry.Attempt
	search revision.Search
}

// An item keeps its buffers for the next entry, unless a long one has grown them.
const maxKeptText = 8 << 10

func (it *Item) start(source entry.Source, into *entry.Parsed) {
	if len(it.Result.Text.Plain) > maxKeptText {
		*it = Item{}
	}
	it.Result.Source, it.into, it.next = source, into, Correct
	it.search.Start(source.Text.Plain, &it.first)
}

// finish encodes a result for the sink here, in the pools, since the sink is serial.
func (it *Item) finish(parsed *entry.Parsed) {
	source := &it.Result.Source
	parsed.Original, parsed.Text, parsed.Source = *source, source.Text.Plain, entry.Place{Line: source.Line, Page: source.Page}
	if it.into != nil {
		*it.into = *parsed
	} else {
		it.Result.Encode(parsed)
	}
}

// fail ends an item whose stage panicked. Its buffers may be in any state.
func (it *Item) fail(stage Stage, cause *actor.Panic) {
	source := it.Result.Source
	*it = Item{Result: entry.Result{Source: source}, into: it.into, next: Finished}
	it.finish(&entry.Parsed{
		Record: entry.Record{Status: entry.Failed, Body: entry.Body{
			Unparsed: []string{source.Text.Plain},
			Failures: []entry.Failure{{Line: source.Line, Cause: "a fault in dictproc's " + stage.String() + ": " + cause.Value, Stack: cause.Stack}},
		}},
		Placements: []entry.Placement{{Member: entry.MemberUnparsed, To: int32(len(source.Text.Plain))}},
	})
}
