package kernel

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
)

// A Debugger answers requests of the Debug Adapter Protocol, as Jupyter extends it.
type Debugger interface {
	// Debug returns the body of the response to a command, whose arguments are nil if it
	// has none. An error or a panic makes the response a failure, with that text. Calls come
	// one at a time, also while the [Interpreter] runs a cell. ctx ends when the kernel
	// does, and not at an interrupt. Bodies are sent as JSON, and nil as {}. The kernel
	// numbers the responses and events, and answers no command itself.
	//
	// notify sends an event. It never blocks, and may be kept and called from any
	// goroutine. An event never overtakes the response to the request in progress,
	// unless that is to "disconnect", after which a client no longer listens.
	Debug(ctx context.Context, command string, arguments json.RawMessage, notify func(event string, body any)) (body any, err error)
}

// A debugChannel has a goroutine of its own, so that a slow request does not hold up an interrupt.
type debugChannel struct {
	debugger Debugger
	inbox    chan *message
	seq      int      // of the last response or event
	latest   *message // request, which is the parent of events

	mu      sync.Mutex
	events  []object
	pending chan struct{} // full when there are events
}

func newDebugChannel(debugger Debugger) *debugChannel {
	if debugger == nil {
		return nil
	}
	return &debugChannel{debugger: debugger, inbox: make(chan *message, 4096), pending: make(chan struct{}, 1)}
}

// takes queues a message if it is a debug request. Without a debugger none is.
func (d *debugChannel) takes(ctx context.Context, m *message) bool {
	if d == nil || m.kind != "debug_request" {
		return false
	}
	select {
	case d.inbox <- m:
	case <-ctx.Done():
	}
	return true
}

func (s *server) features() []string {
	if s.debug == nil {
		return []string{}
	}
	return []string{"debugger"}
}

func (s *server) serveDebug() {
	for d := s.debug; d != nil && s.ctx.Err() == nil; s.publishDebugEvents() {
		select {
		case d.latest = <-d.inbox:
			s.dispatch(s.ctx, s.control, d.latest, (*server).debugRequest)
		case <-d.pending:
		case <-s.ctx.Done():
		}
	}
}

// debugRequest puts every failure into a response, which is all that a debugger's client reads.
func (s *server) debugRequest(ctx context.Context, m *message) (object, error) {
	var request struct {
		Seq       int
		Command   string
		Arguments json.RawMessage
	}
	d, encoded := s.debug, []byte("{}")
	err := guarded(func() error {
		if err := json.Unmarshal(m.content, &request); err != nil {
			return fmt.Errorf("malformed debug_request: %w", err)
		}
		if request.Command == "" {
			return errors.New("malformed debug_request: it has no command")
		}
		body, err := d.debugger.Debug(ctx, request.Command, request.Arguments, d.notify)
		if body != nil && err == nil {
			encoded, err = marshal(body)
		}
		return err
	})
	if request.Command == "disconnect" {
		s.publishDebugEvents()
	}
	d.seq++
	response := object{"type": "response", "seq": d.seq, "request_seq": request.Seq, "command": request.Command, "success": err == nil}
	if response["body"] = json.RawMessage(encoded); err != nil {
		response["body"], response["message"] = object{}, err.Error()
	}
	return response, nil
}

func (d *debugChannel) notify(event string, body any) {
	encoded, err := marshal(body)
	if body == nil || err != nil {
		encoded = []byte("{}")
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.events = append(d.events, object{"type": "event", "event": event, "body": json.RawMessage(encoded)})
	select {
	case d.pending <- struct{}{}:
	default:
	}
}

func (s *server) publishDebugEvents() {
	d := s.debug
	d.mu.Lock()
	events := d.events
	d.events = nil
	d.mu.Unlock()
	for _, event := range events {
		d.seq++
		event["seq"] = d.seq
		s.publish("debug_event", d.latest, event)
	}
}
