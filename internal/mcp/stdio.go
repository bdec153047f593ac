package mcp

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"chirograph/api"
	"chirograph/internal/charset"
	"chirograph/internal/memory"
)

// ServeStdio answers the messages on in, one a line, until it ends and every call is answered.
func (s *Server) ServeStdio(ctx context.Context, in io.Reader, out io.Writer) error {
	c := &stdio{
		server:   s,
		out:      out,
		incoming: make(chan jsonrpc.Message),
		closed:   make(chan struct{}),
		pending:  make(map[jsonrpc.ID]*pendingCall),
	}
	go c.readLines(ctx, bufio.NewReaderSize(charset.NewReader(in), 64<<10))
	return s.sdk.Run(ctx, c)
}

// stdio replaces the SDK's transport, which ends at a malformed line without a reply,
// and drops the replies that are pending when its input closes.
type stdio struct {
	server *Server
	// incoming is closed once the input has ended and all is answered. readErr then says why it ended.
	incoming  chan jsonrpc.Message
	readErr   error
	closed    chan struct{}
	closeOnce sync.Once

	writing sync.Mutex
	out     io.Writer

	mu         sync.Mutex
	pending    map[jsonrpc.ID]*pendingCall
	unanswered sync.WaitGroup
}

type pendingCall struct {
	release   func()
	cancelled bool
}

func (c *stdio) Connect(context.Context) (sdk.Connection, error) { return c, nil }

func (c *stdio) SessionID() string { return "" }

func (c *stdio) Close() error {
	c.closeOnce.Do(func() { close(c.closed) })
	return nil
}

func (c *stdio) Read(ctx context.Context) (jsonrpc.Message, error) {
	select {
	case message, ok := <-c.incoming:
		if !ok {
			return nil, c.readErr
		}
		return message, nil
	case <-c.closed:
		return nil, io.EOF
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (c *stdio) Write(_ context.Context, message jsonrpc.Message) error {
	if response, ok := message.(*jsonrpc.Response); ok {
		if call := c.take(response.ID); call != nil {
			defer c.unanswered.Done()
			defer call.release()
			if call.cancelled {
				return nil
			}
		}
	}
	line, err := jsonrpc.EncodeMessage(message)
	if err != nil {
		return err
	}
	return c.writeLine(line)
}

// DropResponse is how the SDK says that the client has cancelled a call, and wants no reply.
func (c *stdio) DropResponse(id jsonrpc.ID) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if call := c.pending[id]; call != nil {
		call.cancelled = true
	}
}

func (c *stdio) writeLine(line []byte) error {
	c.writing.Lock()
	defer c.writing.Unlock()
	_, err := c.out.Write(append(line, '\n'))
	return err
}

func (c *stdio) readLines(ctx context.Context, in *bufio.Reader) {
	defer close(c.incoming)
	for c.readErr == nil {
		// A call's time starts with its first byte.
		if _, c.readErr = in.Peek(1); c.readErr == nil {
			c.readErr = c.readLine(ctx, &line{in: in})
		}
	}
	c.unanswered.Wait()
}

// readLine passes one line's message to the SDK, or refuses it.
func (c *stdio) readLine(ctx context.Context, l *line) error {
	ctx, lease := c.server.service.Admit(ctx)
	text, err := memory.ReadAll(ctx, l, -1, c.server.service.Limits().MaxBodyBytes)
	// Some clients write a byte order mark before every message.
	if text = bytes.TrimSpace(bytes.TrimPrefix(text, []byte("\uFEFF"))); err != nil || len(text) == 0 {
		lease.Release()
		if _, refused := errors.AsType[*api.Error](err); refused {
			return c.writeLine(errorReply(l.skipToID(), rpcError(jsonrpc.CodeInvalidRequest, err)))
		}
		return err
	}
	message, refusal := c.accept(ctx, text, lease)
	if refusal != nil {
		defer lease.Release()
		return c.writeLine(errorReply(idOf(text), refusal))
	}
	select {
	case c.incoming <- message:
		return nil
	case <-c.closed:
		return io.EOF
	}
}

// accept decodes a message and, unless it refuses it, takes over the lease.
func (c *stdio) accept(ctx context.Context, text json.RawMessage, lease *memory.Lease) (jsonrpc.Message, *jsonrpc.Error) {
	envelope, done, refusal := c.server.park(ctx, text)
	if refusal != nil {
		return nil, refusal
	}
	message, err := jsonrpc.DecodeMessage(bytes.Clone(envelope))
	if err != nil {
		done()
		return nil, rpcError(jsonrpc.CodeInvalidRequest, api.Errorf(api.InvalidArgs, "This is not a JSON-RPC 2.0 message: %v.", err))
	}
	release := func() {
		done()
		lease.Release()
	}
	request, ok := message.(*jsonrpc.Request)
	if !ok || !request.IsCall() {
		release()
		return message, nil
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.pending[request.ID] != nil {
		done()
		return nil, rpcError(jsonrpc.CodeInvalidRequest, api.Errorf(api.InvalidArgs, "A call with this id is still running."))
	}
	c.pending[request.ID] = &pendingCall{release: release}
	c.unanswered.Add(1)
	return message, nil
}

func (c *stdio) take(id jsonrpc.ID) *pendingCall {
	c.mu.Lock()
	defer c.mu.Unlock()
	call := c.pending[id]
	delete(c.pending, id)
	return call
}
