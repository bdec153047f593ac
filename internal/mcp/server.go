// Package mcp offers the comparisons as Model Context Protocol tools, over HTTP and stdio.
package mcp

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"log/slog"
	"net/http"
	"runtime/debug"
	"slices"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"chirograph/api"
	"chirograph/internal/memory"
	"chirograph/internal/service"
)

// maxEnvelopeBytes bounds a message without its tool's arguments, which is all that the SDK sees.
const maxEnvelopeBytes = 256 << 10

const instructions = "Chirograph says whether what matters has changed. Use compare_files before a contract is signed, " +
	"and compare_outputs to check new code against old. A call that finds differences has succeeded: " +
	"read exit_class or match for the verdict."

// Server holds the tools. It keeps nothing between calls.
type Server struct {
	service *service.Service
	logger  *slog.Logger
	sdk     *sdk.Server
	http    http.Handler
	// parked maps a ticket to the *call that it stands for.
	parked sync.Map
}

// call is what a tool needs of the request that called it.
type call struct {
	ctx       context.Context
	arguments []byte
}

// New returns a server with every tool.
func New(svc *service.Service, logger *slog.Logger) *Server {
	s := &Server{service: svc, logger: logger}
	s.sdk = sdk.NewServer(
		&sdk.Implementation{Name: "chirograph", Title: "Chirograph", Version: svc.Version()},
		&sdk.ServerOptions{
			Instructions: instructions,
			// The default would promise logging and news of changed tools, which hold streams open.
			// The SDK answers prompts/list, with none, so the protocol wants prompts declared.
			Capabilities: &sdk.ServerCapabilities{Tools: &sdk.ToolCapabilities{}, Prompts: &sdk.PromptCapabilities{}},
		})
	s.sdk.AddReceivingMiddleware(s.recoverPanics)
	for _, t := range s.tools() {
		// The generic AddTool would reorder the keys of the outputs being compared.
		s.sdk.AddTool(t.definition(), s.handler(t))
	}
	s.http = sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return s.sdk }, &sdk.StreamableHTTPOptions{
		Stateless:           true,
		JSONResponse:        true,
		MaxRequestBodyBytes: maxEnvelopeBytes,
		// It would refuse a proxy on the same host. The caller checks Origin instead.
		DisableLocalhostProtection: true,
	})
	return s
}

// park replaces a message's arguments by a ticket, which the tool's handler redeems. The SDK would
// copy and parse them several times over, refuse deep nesting, and hide the request's context.
// Once the message is answered, the caller calls done.
func (s *Server) park(ctx context.Context, message []byte) (envelope []byte, done func(), refusal *jsonrpc.Error) {
	start, end, refusal := findArguments(message)
	if refusal != nil {
		return nil, nil, refusal
	}
	ticket := `{"ticket":"` + rand.Text() + `"}`
	if len(message)-(end-start)+len(ticket) > maxEnvelopeBytes {
		return nil, nil, rpcError(jsonrpc.CodeInvalidRequest,
			api.Errorf(api.LimitExceeded, "Apart from a tool's arguments, a message may hold at most %d bytes.", maxEnvelopeBytes))
	}
	if start == end {
		return message, func() {}, nil
	}
	s.parked.Store(ticket, &call{ctx: ctx, arguments: message[start:end]})
	return slices.Concat(message[:start], []byte(ticket), message[end:]), func() { s.parked.Delete(ticket) }, nil
}

// findArguments validates a message, and returns the bounds of params.arguments, which are equal if there are none.
func findArguments(message []byte) (start, end int, refusal *jsonrpc.Error) {
	var envelope struct {
		Params struct {
			Arguments service.Span `json:"arguments"`
		} `json:"params"`
	}
	// Only bad syntax is ours to refuse: params of another type are the SDK's.
	if service.DecodeEnvelope(message, &envelope) != nil {
		if err := service.DecodeEnvelope(message, new(service.Span)); err != nil {
			return 0, 0, rpcError(jsonrpc.CodeParseError, err)
		}
	}
	// One batch could carry a thousand calls past the rate limit.
	if bytes.TrimSpace(message)[0] != '{' {
		return 0, 0, rpcError(jsonrpc.CodeInvalidRequest,
			api.Errorf(api.InvalidArgs, "Send one JSON-RPC object at a time. Batches are not supported."))
	}
	if arguments := envelope.Params.Arguments; arguments.GivenIn(message) != nil {
		return arguments.Start, arguments.End, nil
	}
	return 0, 0, nil
}

func (s *Server) handler(t tool) sdk.ToolHandler {
	return func(sdkCtx context.Context, request *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
		c := &call{ctx: sdkCtx, arguments: []byte("{}")}
		if parked, ok := s.parked.Load(string(request.Params.Arguments)); ok {
			c = parked.(*call)
		}
		// The request's context ends with its connection, and the SDK's with a notice of cancellation.
		ctx, cancel := context.WithCancel(c.ctx)
		defer cancel()
		defer context.AfterFunc(sdkCtx, cancel)()

		result, err := s.run(ctx, t, c.arguments)
		if err == nil {
			return result, nil
		}
		failure := service.Failure(err)
		if failure.Code == api.InternalError {
			s.logger.Error("tool failed", "tool", t.name, "error", failure.Message)
		}
		return &sdk.CallToolResult{
			IsError:           true,
			Content:           []sdk.Content{&sdk.TextContent{Text: string(failure.Code) + ": " + failure.Message}},
			StructuredContent: toolFailure{failure.Code, failure.Input},
		}, nil
	}
}

type toolFailure struct {
	Code api.Code `json:"code"`
	api.FailedInput
}

// replyCost is how many bytes the SDK takes to send each byte of a result: it goes out
// twice, once escaped, and is copied at each level of the message.
const replyCost = 16

func (s *Server) run(ctx context.Context, t tool, arguments []byte) (result *sdk.CallToolResult, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = s.panicked(cause)
		}
	}()
	a, err := t.run(ctx, arguments)
	if err != nil {
		return nil, err
	}
	size := len(a.structured) + len(a.human) + len(a.png)
	if a.file != nil {
		size += len(a.file.Blob)
	}
	if err := memory.From(ctx).Grow(ctx, replyCost*int64(size)); err != nil {
		return nil, err
	}
	if !fitsInMessage(a.structured) {
		return nil, api.Errorf(api.LimitExceeded, "The result would be nested deeper than the limit of 10,000 levels.")
	}
	result = &sdk.CallToolResult{
		Content:           []sdk.Content{&sdk.TextContent{Text: string(a.structured)}},
		StructuredContent: json.RawMessage(a.structured),
	}
	if a.human != nil {
		result.Content = append(result.Content, &sdk.TextContent{Text: string(a.human)})
	}
	if a.file != nil {
		result.Content = append(result.Content, &sdk.EmbeddedResource{Resource: a.file})
	}
	if a.png != nil {
		result.Content = append(result.Content, &sdk.ImageContent{Data: a.png, MIMEType: "image/png"})
	}
	return result, nil
}

// fitsInMessage reports whether the SDK can encode a result. Where it cannot, it never replies.
func fitsInMessage(structured []byte) bool {
	const deepest = 10000
	return len(structured) < deepest || json.Valid(slices.Concat([]byte("[[["), structured, []byte("]]]")))
}

// recoverPanics is needed because the SDK runs each call in a goroutine of its own.
func (s *Server) recoverPanics(next sdk.MethodHandler) sdk.MethodHandler {
	return func(ctx context.Context, method string, request sdk.Request) (result sdk.Result, err error) {
		defer func() {
			if cause := recover(); cause != nil {
				result, err = nil, rpcError(jsonrpc.CodeInternalError, s.panicked(cause))
			}
		}()
		return next(ctx, method, request)
	}
}

func (s *Server) panicked(cause any) error {
	s.logger.Error("panic", "stack", string(debug.Stack()))
	return fmt.Errorf("unexpected fault: %v", cause)
}

// rpcError carries our own code in the error's data.
func rpcError(code int64, err error) *jsonrpc.Error {
	failure := service.Failure(err)
	data, _ := json.Marshal(toolFailure{Code: failure.Code}) // a string always marshals
	return &jsonrpc.Error{Code: code, Message: failure.Message, Data: data}
}

// errorReply encodes a JSON-RPC error. Unlike the SDK, it writes an unknown id as null.
func errorReply(id json.RawMessage, refusal *jsonrpc.Error) []byte {
	reply, _ := json.Marshal(struct { // the id was cut from valid JSON
		Version string          `json:"jsonrpc"`
		ID      json.RawMessage `json:"id"`
		Error   *jsonrpc.Error  `json:"error"`
	}{"2.0", id, refusal})
	return reply
}

// idOf returns a message's id as written, or nil.
func idOf(message []byte) json.RawMessage {
	var envelope struct {
		ID service.Span `json:"id"`
	}
	_ = service.DecodeEnvelope(message, &envelope) // an id before the fault still serves
	return envelope.ID.In(message)
}
