package kernel

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"
)

// A Comm is a message on one of Jupyter's comms: a channel that either side can open, as widgets do.
// Binary buffers are dropped.
type Comm struct {
	Kind     CommKind
	ID       string          // chosen by the side that opens the comm, and unique among the open ones
	Target   string          // what the comm is for; when sending, only CommOpen needs it
	Data     json.RawMessage // an object; when sending, nil stands for {}
	Metadata json.RawMessage // an object, or nil
}

// A CommKind is the type of a comm's message.
type CommKind string

// The protocol's three types.
const (
	CommOpen    CommKind = "comm_open" // is dropped if its ID is open already
	CommMessage CommKind = "comm_msg"
	CommClose   CommKind = "comm_close" // ends the comm for both sides, and needs no answer
)

// A CommHandler takes the comm messages of clients, but none that is malformed or for a
// comm that is not open. It refuses a comm by sending CommClose. The kernel keeps
// track of the open comms, and answers comm_info_request itself.
type CommHandler interface {
	// HandleComm is called as an Interpreter's methods are, and never during one, so a
	// message waits for the running cell. An error or a panic is published as a cell's would be.
	// After an interrupt, the messages that were waiting come with a context that has ended.
	//
	// Output to front has the message as its parent. front stays usable afterwards, and cannot ask for input.
	HandleComm(ctx context.Context, c Comm, front CommFrontend) error
}

// A CommFrontend also sends comm messages. Every Frontend that the kernel passes is one.
type CommFrontend interface {
	Frontend
	// SendComm sends a message to all clients, in its place among the outputs. It drops one
	// for a comm that is not open. One whose Data or Metadata is no JSON object, or whose Data
	// is over the size limit of a display, is left out with a note in the output.
	SendComm(Comm)
}

// commTable holds the target of each open comm.
type commTable struct {
	mu      sync.Mutex
	targets map[string]string
}

// follow notes a message from either side, and returns its comm's target if that was or is now open.
func (t *commTable) follow(c Comm) (target string, ok bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	target, isOpen := t.targets[c.ID]
	switch {
	case c.Kind == CommOpen && !isOpen:
		if t.targets == nil {
			t.targets = map[string]string{}
		}
		t.targets[c.ID] = c.Target
		return c.Target, true
	case c.Kind == CommClose:
		delete(t.targets, c.ID)
		return target, isOpen
	}
	return target, isOpen && c.Kind == CommMessage
}

func (s *server) commInfo(_ context.Context, m *message) (object, error) {
	var request struct {
		Target string `json:"target_name"`
	}
	if err := m.parse(&request); err != nil {
		return nil, err
	}
	s.comms.mu.Lock()
	defer s.comms.mu.Unlock()
	comms := object{}
	for id, target := range s.comms.targets {
		if request.Target == "" || request.Target == target {
			comms[id] = object{"target_name": target}
		}
	}
	return object{"comms": comms}, nil
}

// commContent is a comm's message on the wire.
type commContent struct {
	ID     string          `json:"comm_id"`
	Target string          `json:"target_name,omitempty"`
	Data   json.RawMessage `json:"data"`
}

var emptyObject = json.RawMessage("{}")

func objectOrEmpty(encoded json.RawMessage) (_ json.RawMessage, ok bool) {
	if len(encoded) == 0 {
		return emptyObject, true
	}
	var fields map[string]json.RawMessage
	if json.Unmarshal(encoded, &fields) != nil {
		return nil, false
	}
	if fields == nil {
		return emptyObject, true
	}
	return encoded, true
}

func (s *server) comm(ctx context.Context, m *message) (object, error) {
	var content commContent
	err := m.parse(&content)
	data, isObject := objectOrEmpty(content.Data)
	if err != nil || content.ID == "" || !isObject {
		s.warn("ignored a malformed %s", m.kind)
		return nil, nil
	}
	c := Comm{Kind: CommKind(m.kind), ID: content.ID, Target: content.Target, Data: data}
	c.Metadata, _ = objectOrEmpty(m.metadata)
	target, ok := s.comms.follow(c)
	if !ok {
		return nil, nil
	}
	c.Target, m.fromEditor = target, true
	front := &frontend{server: s, request: m, count: s.count, cell: ctx}
	front.renewQuota()
	if s.commHandler == nil {
		if c.Kind == CommOpen {
			front.SendComm(Comm{Kind: CommClose, ID: c.ID})
		}
		return nil, nil
	}
	if m.interrupted {
		s.interrupt()
	}
	err = guarded(func() error { return s.commHandler.HandleComm(ctx, c, front) })
	front.finish()
	if err != nil {
		s.publish("error", m, asError(err))
	}
	if ctx.Err() != nil && !m.interrupted { // or each impatient click would need an interrupt of its own
		s.abortQueued()
		for _, waiting := range s.aborted {
			waiting.interrupted = true
		}
	}
	return nil, nil
}

func (f *frontend) SendComm(c Comm) {
	f.mu.Lock()
	defer f.mu.Unlock()
	data, dataOK := objectOrEmpty(c.Data)
	metadata, metadataOK := objectOrEmpty(c.Metadata)
	if !dataOK || !metadataOK || len(data) > displayLimit {
		f.note(fmt.Sprintf("[a %s was left out: it must hold JSON objects of at most %d MiB]\n", c.Kind, displayLimit>>20))
		return
	}
	if _, ok := f.server.comms.follow(c); !ok {
		return
	}
	content := commContent{ID: c.ID, Data: data}
	if c.Kind == CommOpen {
		content.Target = c.Target
	}
	f.server.printer.sendComm(f.request, c.Kind, metadata, mustMarshal(content))
}
