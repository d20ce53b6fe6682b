// Package actor is a small actor core: pools of supervised actors with a mailbox
// each, and credits that bound the work in flight.
package actor

import (
	"errors"
	"sync"
	"sync/atomic"

	"github.com/dictproc/dictproc/internal/fault"
)

// Behaviour is what an actor does with messages.
type Behaviour[M any] struct {
	// Start makes fresh state, and returns the function that receives messages with it.
	Start func() func(M)
	// Crashed hears of a panic. It must take the work that caused it out of the
	// message, which the restarted actor then receives again.
	Crashed func(message M, cause *Panic)
}

// Panic is what an actor panicked with, and its stack.
type Panic = fault.Panic

// Actor is a supervised behaviour. It has no goroutine of its own.
type Actor[M any] struct {
	behaviour Behaviour[M]
	receive   func(M)
}

// New returns an actor, which starts on its first message.
func New[M any](behaviour Behaviour[M]) *Actor[M] { return &Actor[M]{behaviour: behaviour} }

// Deliver has the actor handle a message on the calling goroutine.
func (a *Actor[M]) Deliver(message M) {
	for {
		cause := a.try(message)
		if cause == nil {
			return
		}
		a.receive = nil
		a.behaviour.Crashed(message, cause)
	}
}

func (a *Actor[M]) try(message M) *Panic {
	if a.receive == nil {
		a.receive = a.behaviour.Start()
	}
	cause, _ := errors.AsType[*Panic](fault.Catch(func() error {
		a.receive(message)
		return nil
	}))
	return cause
}

// Router says which of a pool's actors gets a message.
type Router string

// The routers.
const (
	RoundRobin  Router = "round-robin"
	LeastLoaded Router = "least-loaded"
)

// Pool is a set of actors with the same behaviour. Idle ones are parked on their channels.
type Pool[M any] struct {
	mailboxes []mailbox[M]
	router    Router
	turn      atomic.Uint64
	running   sync.WaitGroup
}

type mailbox[M any] struct {
	messages chan M
	load     atomic.Int32 // messages waiting or in hand
}

// Spawn starts a pool. Each actor passes a message to then when it has handled
// it. Pools that send in a cycle need a capacity of all the messages that can exist.
func Spawn[M any](size, capacity int, router Router, behaviour Behaviour[M], then func(M)) *Pool[M] {
	p := &Pool[M]{mailboxes: make([]mailbox[M], size), router: router}
	for i := range p.mailboxes {
		box := &p.mailboxes[i]
		box.messages = make(chan M, capacity)
		p.running.Go(func() {
			a := New(behaviour)
			for message := range box.messages {
				a.Deliver(message)
				box.load.Add(-1)
				then(message)
			}
		})
	}
	return p
}

// Send routes a message to one of the actors.
func (p *Pool[M]) Send(message M) {
	size := len(p.mailboxes)
	first := int(p.turn.Add(1) % uint64(size))
	box := &p.mailboxes[first]
	if p.router == LeastLoaded {
		for i := 1; i < size && box.load.Load() > 0; i++ {
			if other := &p.mailboxes[(first+i)%size]; other.load.Load() < box.load.Load() {
				box = other
			}
		}
	}
	box.load.Add(1)
	box.messages <- message
}

// Stop waits for the actors to empty their mailboxes and end. Nothing may be sent after it.
func (p *Pool[M]) Stop() {
	for i := range p.mailboxes {
		close(p.mailboxes[i].messages)
	}
	p.running.Wait()
}
