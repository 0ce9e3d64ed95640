// Package kernel speaks version 5.5 of the Jupyter messaging protocol over
// ZeroMQ, on behalf of an [Interpreter]. It knows no language of its own.
//
// It keeps the execution count and the history, aborts queued cells after an
// error, and merges, paces and bounds output so that jupyter_server drops
// none of it. It has no subshells or CURVE encryption.
package kernel

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"log"
	"net"
	"os"
	"os/signal"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/salvo-notebook/salvo/kernel/internal/socket"
)

// Options configure [Serve]. The zero value works.
type Options struct {
	Info Info
	Log  io.Writer // for notes on dropped messages and clients; nil discards them

	// Comms takes clients' comm messages. If it is nil, the comms that they open are closed at once.
	Comms CommHandler

	// Listen opens a channel's socket, and by default is net.Listen. With it a
	// program can hand over sockets that it opened earlier. Serve calls it once for each of
	// the five channels, with the network "tcp" or "unix", and closes what it returns.
	Listen func(network, address string) (net.Listener, error)

	// Debugger, unless nil, serves Jupyter's debugger. JupyterLab offers that only if
	// the kernel's kernel.json has "metadata": {"debugger": true}.
	Debugger Debugger
}

// Serve runs a kernel until a client shuts it down, ctx ends, the process
// gets SIGTERM or the process in JPY_PARENT_PID dies; all these return nil.
// Meanwhile SIGINT interrupts the running cell. Serve does not wait long for
// an Interpreter that ignores its context.
func Serve(ctx context.Context, conn Connection, interpreter Interpreter, options Options) error {
	if err := conn.check(); err != nil {
		return err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	s := &server{
		ctx: ctx, stop: stop, interpreter: interpreter, info: options.Info, commHandler: options.Comms,
		codec:        newCodec(conn),
		log:          log.New(cmp.Or(options.Log, io.Discard), "kernel: ", 0),
		shellInbox:   make(chan *message, 1024),
		controlInbox: make(chan *message),
		stdinInbox:   make(chan *message, 16),
		asking:       make(chan struct{}, 1),
	}
	s.printer = &printer{server: s}
	s.debug = newDebugChannel(options.Debugger)

	signals := make(chan os.Signal, 4)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	defer signal.Stop(signals)

	defer s.closeSockets()
	if err := s.listen(conn, options); err != nil {
		return err
	}
	go s.handleSignals(signals)
	go s.serveDebug()
	go watchParent(ctx, os.Getenv("JPY_PARENT_PID"), stop)

	shellDone := make(chan struct{})
	go func() {
		defer close(shellDone)
		s.serveShell()
	}()
	s.serveControl()
	select {
	case <-shellDone:
	case <-time.After(shutdownTimeout):
	}
	return nil
}

// shutdownTimeout, with the sockets' linger, stays below the 2.5 s after
// which Jupyter follows a shutdown request with SIGTERM.
const shutdownTimeout = time.Second

type server struct {
	ctx         context.Context
	stop        context.CancelFunc
	interpreter Interpreter
	commHandler CommHandler
	comms       commTable
	info        Info
	codec       *codec
	log         *log.Logger
	warnings    atomic.Int64
	printer     *printer
	debug       *debugChannel // nil without a debugger

	shell, control, stdin *socket.Router
	iopub                 *socket.Publisher
	heartbeat             *socket.Echo
	bound                 []interface{ Close() }

	shellInbox, controlInbox, stdinInbox chan *message
	asking                               chan struct{} // full while a prompt is open

	announced atomic.Bool             // whether any status has been published
	running   atomic.Pointer[running] // the shell request being handled

	// Only the shell's goroutine uses these.
	count   int
	history history
	aborted []*message // requests that were queued behind a failed cell
}

type running struct {
	ctx       context.Context
	interrupt context.CancelFunc
}

func (s *server) listen(conn Connection, options Options) (err error) {
	var channel string
	endpoint := func(name string, port int) socket.Config {
		channel = name
		config := conn.endpoint(port)
		config.Listen = options.Listen
		config.Dropped = func(why error) { s.warn("dropped a client of %s: %v", name, why) }
		return config
	}
	keep := func(bound interface{ Close() }) bool {
		if err != nil {
			err = fmt.Errorf("cannot open the %s channel: %w", channel, err)
			return false
		}
		s.bound = append(s.bound, bound)
		return true
	}
	// Shell comes last, so that a client which reaches it finds the others.
	if s.iopub, err = socket.ListenPublisher(endpoint("iopub", conn.IOPubPort), s.welcome); !keep(s.iopub) {
		return err
	}
	if s.heartbeat, err = socket.ListenEcho(endpoint("heartbeat", conn.HeartbeatPort)); !keep(s.heartbeat) {
		return err
	}
	if s.stdin, err = socket.ListenRouter(endpoint("stdin", conn.StdinPort), s.deliverTo(s.stdinInbox)); !keep(s.stdin) {
		return err
	}
	if s.control, err = socket.ListenRouter(endpoint("control", conn.ControlPort), s.deliverTo(s.controlInbox)); !keep(s.control) {
		return err
	}
	s.shell, err = socket.ListenRouter(endpoint("shell", conn.ShellPort), s.deliverTo(s.shellInbox))
	keep(s.shell)
	return err
}

func (s *server) closeSockets() {
	var closing sync.WaitGroup
	for _, bound := range s.bound {
		closing.Go(bound.Close)
	}
	closing.Wait()
}

// deliverTo queues the messages that are well formed and rightly signed, and drops the rest.
func (s *server) deliverTo(queue chan<- *message) func(string, [][]byte) {
	return func(identity string, frames [][]byte) {
		m, err := s.codec.decode(identity, frames)
		if err != nil {
			s.warn("dropped a message: %v", err)
			return
		}
		select {
		case queue <- m:
		case <-s.ctx.Done():
		}
	}
}

// warn logs, but not so often that a client can fill the disk.
func (s *server) warn(format string, args ...any) {
	const most = 100
	switch n := s.warnings.Add(1); {
	case n < most:
		s.log.Printf(format, args...)
	case n == most:
		s.log.Printf("%d warnings so far; the rest are not logged", most)
	}
}

func (s *server) handleSignals(signals <-chan os.Signal) {
	for {
		select {
		case <-s.ctx.Done():
			return
		case received := <-signals:
			if received == os.Interrupt {
				s.interrupt()
			} else {
				s.stop()
			}
		}
	}
}

// interrupt is harmless when nothing runs, as before every restart.
func (s *server) interrupt() {
	if r := s.running.Load(); r != nil {
		r.interrupt()
	}
}

// welcome greets a subscriber. "starting" waits for the first one, since
// nobody could hear it any earlier.
func (s *server) welcome(topic []byte) [][][]byte {
	route := [][]byte{topic}
	greeting, _ := s.codec.encode(route, "iopub_welcome", nil, mustMarshal(object{"subscription": string(topic)}))
	if s.announced.Swap(true) {
		return [][][]byte{greeting}
	}
	starting, _ := s.codec.encode(route, "status", nil, mustMarshal(object{"execution_state": "starting"}))
	return [][][]byte{greeting, starting}
}

func (s *server) broadcast(kind string, parent *message, content []byte) [][]byte {
	frames, _ := s.codec.encode([][]byte{[]byte(kind)}, kind, parent, content)
	return frames
}

// publish sends on iopub at once; a cell's output goes through the printer.
func (s *server) publish(kind string, parent *message, content any) {
	s.iopub.Publish(s.broadcast(kind, parent, mustMarshal(content)))
}
