// Package fault turns a panic into an error that keeps its stack.
package fault

import (
	"fmt"
	"path"
	"runtime"
	"strings"
)

// Panic is a fault in dictproc itself.
type Panic struct {
	Value string
	// Stack is the calls that led to it, innermost first. It holds nothing of the
	// machine or the goroutine, so that a result which quotes it is the same everywhere.
	Stack []string
}

// Error is one line, with enough of the stack to find the fault.
func (p *Panic) Error() string {
	const calls = 3
	return fmt.Sprintf("a fault in dictproc: %s, in %s; nothing that was stored is lost; please report this line",
		p.Value, strings.Join(p.Stack[:min(len(p.Stack), calls)], " from "))
}

// Catch does some work, and returns its error, or a *Panic if it panics.
func Catch(work func() error) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = &Panic{Value: strings.Join(strings.Fields(fmt.Sprint(value)), " "), Stack: stack()}
		}
	}()
	return work()
}

const maxCalls = 40

// stack lists the calls between Catch and the panic that it is recovering from.
func stack() (calls []string) {
	const own = 3 // Callers, stack and the deferred function
	counters := make([]uintptr, maxCalls)
	frames := runtime.CallersFrames(counters[:runtime.Callers(own, counters)])
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		function, _, _ := strings.Cut(frame.Function, "[")
		function = path.Base(function)
		pkg, _, _ := strings.Cut(function, ".")
		switch {
		case function == "fault.Catch":
			return calls
		case pkg == "runtime":
			continue
		case strings.Contains(function, ".func"):
			function = pkg // a closure's name depends on where it was inlined
		}
		calls = append(calls, fmt.Sprintf("%s (%s:%d)", function, path.Base(frame.File), frame.Line))
	}
	return calls
}
