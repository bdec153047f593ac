// Package api holds the types and error codes that callers see on the wire.
package api

import "fmt"

// Code names a kind of failure.
type Code string

// The error codes.
const (
	InvalidArgs        Code = "INVALID_ARGS"
	Unauthorized       Code = "UNAUTHORIZED"
	PathOutsideBaseDir Code = "PATH_OUTSIDE_BASE_DIR"
	LimitExceeded      Code = "LIMIT_EXCEEDED"
	InputNotFound      Code = "INPUT_NOT_FOUND"
	InputMalformed     Code = "INPUT_MALFORMED"
	PDFNoTextLayer     Code = "PDF_NO_TEXT_LAYER"
	OCRUnavailable     Code = "OCR_UNAVAILABLE"
	NoAgreedRound      Code = "NO_AGREED_ROUND"
	NotSignedOff       Code = "NOT_SIGNED_OFF"
	RateLimited        Code = "RATE_LIMITED"
	InternalError      Code = "INTERNAL_ERROR"
	Busy               Code = "BUSY"
	Timeout            Code = "TIMEOUT"
	NotFound           Code = "NOT_FOUND"
	MethodNotAllowed   Code = "METHOD_NOT_ALLOWED"
	OriginNotAllowed   Code = "ORIGIN_NOT_ALLOWED"
)

// Error is a failure as a caller sees it. The message says what is wrong and how to mend it.
type Error struct {
	Message string `json:"error"`
	Code    Code   `json:"code"`
	// Input is shown by MCP tools only.
	Input FailedInput `json:"-"`
}

// FailedInput says which input a failure concerns, as far as that is known.
type FailedInput struct {
	// Side is the argument, such as "base" or "pairs".
	Side string `json:"side,omitempty"`
	// Path and Format are as the caller gave them.
	Path   string `json:"path,omitempty"`
	Format string `json:"format,omitempty"`
	// Source is "content_json" for a negotiation that came inline.
	Source string `json:"source,omitempty"`
}

// Errorf returns an *Error with the given code.
func Errorf(code Code, format string, args ...any) error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

func (e *Error) Error() string { return e.Message }
