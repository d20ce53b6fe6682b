// Package pattern answers "does this regular expression match?" at a table
// look-up for each byte, which regexp, with no DFA, can't. A profile's patterns see every
// block and every entry. BenchmarkRun measures what that saves a whole run.
package pattern

import (
	"encoding/binary"
	"maps"
	"regexp"
	"regexp/syntax"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"unicode/utf8"
	"unsafe"
	"weak"
)

// Bounds on the memory of one pattern. Past them it only gets slower.
var (
	maxStates    = 4096
	maxWideEdges = 256
)

// Pattern is a regular expression in Go's syntax. It is safe for concurrent use.
type Pattern struct {
	// Regexp finds where the pattern matches.
	Regexp func() *regexp.Regexp

	prog     *syntax.Prog
	anchored bool
	start    *state

	mu     sync.Mutex
	states map[string]*state
}

// state is the set of instructions that are alive after some text, built when first reached.
type state struct {
	ascii    [utf8.RuneSelf]atomic.Pointer[state]
	wide     atomic.Pointer[map[rune]*state]
	threads  []uint32
	previous rune // stands for the last character's kind, which \b and ^ ask about
	decided  bool
	matches  bool // if the text ended here
}

var (
	matched = &state{decided: true, matches: true}
	dead    = &state{decided: true}
)

// inUse has the patterns that are still in memory, as inference compiles the same ones for every profile that it tries.
var inUse sync.Map // of weak.Pointer[Pattern], by expression

// Compile parses an expression.
func Compile(expr string) (*Pattern, error) {
	if known, found := inUse.Load(expr); found {
		if p := known.(weak.Pointer[Pattern]).Value(); p != nil {
			return p, nil
		}
	}
	p, err := compile(expr)
	if err == nil {
		pointer := weak.Make(p)
		inUse.Store(expr, pointer)
		runtime.AddCleanup(p, func(expr string) { inUse.CompareAndDelete(expr, pointer) }, expr)
	}
	return p, err
}

func compile(expr string) (*Pattern, error) {
	tree, err := syntax.Parse(expr, syntax.Perl)
	if err != nil {
		return nil, err
	}
	prog, err := syntax.Compile(tree.Simplify())
	if err != nil {
		return nil, err
	}
	p := &Pattern{
		Regexp:   sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) }),
		prog:     prog,
		anchored: prog.StartCond()&syntax.EmptyBeginText != 0,
		states:   map[string]*state{},
	}
	p.start = p.intern([]uint32{uint32(prog.Start)}, -1)
	return p, nil
}

// Match reports whether the pattern matches anywhere in b.
func (p *Pattern) Match(b []byte) bool {
	return p.MatchString(unsafe.String(unsafe.SliceData(b), len(b)))
}

// MatchString reports whether the pattern matches anywhere in s.
func (p *Pattern) MatchString(s string) bool {
	at := p.start
	for i := 0; i < len(s) && !at.decided; {
		var next *state
		r, size := rune(s[i]), 1
		if r < utf8.RuneSelf {
			next = at.ascii[r].Load()
		} else {
			r, size = utf8.DecodeRuneInString(s[i:])
			if wide := at.wide.Load(); wide != nil {
				next = (*wide)[r]
			}
		}
		if next == nil {
			if next = p.link(at, r); next == nil {
				return p.Regexp().MatchString(s)
			}
		}
		at, i = next, i+size
	}
	return at.matches
}

// link works out and remembers the state after r. It returns nil past the bounds.
func (p *Pattern) link(from *state, r rune) *state {
	p.mu.Lock()
	defer p.mu.Unlock()
	var wide map[rune]*state
	if known := from.wide.Load(); known != nil {
		wide = *known
	}
	if len(p.states) >= maxStates || r >= utf8.RuneSelf && len(wide) >= maxWideEdges {
		return nil
	}
	next := matched
	if threads, match := p.advance(from, r); !match {
		if !p.anchored {
			threads = append(threads, uint32(p.prog.Start))
		}
		next = p.intern(threads, kindOf(r))
	}
	if r < utf8.RuneSelf {
		from.ascii[r].Store(next)
		return next
	}
	grown := map[rune]*state{r: next}
	maps.Copy(grown, wide)
	from.wide.Store(&grown)
	return next
}

func kindOf(r rune) rune {
	switch {
	case syntax.IsWordChar(r):
		return 'a'
	case r == '\n':
		return r
	}
	return ' '
}

func (p *Pattern) intern(threads []uint32, previous rune) *state {
	if len(threads) == 0 {
		return dead
	}
	slices.Sort(threads)
	threads = slices.Compact(threads)
	key := []byte{byte(previous)}
	for _, pc := range threads {
		key = binary.LittleEndian.AppendUint32(key, pc)
	}
	s := p.states[string(key)]
	if s == nil {
		s = &state{threads: threads, previous: previous}
		_, s.matches = p.advance(s, -1)
		p.states[string(key)] = s
	}
	return s
}

// advance returns the threads that survive r, or that the pattern matches before it.
func (p *Pattern) advance(from *state, r rune) (next []uint32, match bool) {
	context := syntax.EmptyOpContext(from.previous, r)
	seen := make([]bool, len(p.prog.Inst))
	for todo := slices.Clone(from.threads); len(todo) > 0; {
		pc := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		if seen[pc] {
			continue
		}
		seen[pc] = true
		switch inst := &p.prog.Inst[pc]; inst.Op {
		case syntax.InstMatch:
			return nil, true
		case syntax.InstAlt, syntax.InstAltMatch:
			todo = append(todo, inst.Out, inst.Arg)
		case syntax.InstCapture, syntax.InstNop:
			todo = append(todo, inst.Out)
		case syntax.InstEmptyWidth:
			if syntax.EmptyOp(inst.Arg)&^context == 0 {
				todo = append(todo, inst.Out)
			}
		case syntax.InstRune, syntax.InstRune1, syntax.InstRuneAny, syntax.InstRuneAnyNotNL:
			if r >= 0 && inst.MatchRune(r) {
				next = append(next, inst.Out)
			}
		}
	}
	return next, false
}
