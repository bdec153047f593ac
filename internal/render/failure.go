package render

import (
	"io"

	"chirograph/api"
)

// HoldsFailures says whether a program that reads this rendering expects a failure in it too.
func (f Format) HoldsFailures() bool { return f == JSON || f == SARIF }

// WriteFailure tells such a program that no comparison could be made.
func WriteFailure(w io.Writer, format Format, failure *api.Error, exitCode int, options Options) error {
	if format == SARIF {
		invocation := sarifInvocation{ExitCode: exitCode, Failure: failure.Message}
		return writeIndentedJSON(w, newSARIFLog(sarifRun{Invocations: []sarifInvocation{invocation}, Results: []sarifResult{}}, options.Version))
	}
	return writeIndentedJSON(w, failureReport{Error: failure, ExitClass: "error", ExitCode: exitCode})
}

type failureReport struct {
	OK bool `json:"ok"`
	*api.Error
	ExitClass string `json:"exit_class"`
	ExitCode  int    `json:"exit_code"`
	// Path names the copy, where there are several.
	Path string `json:"path,omitempty"`
}
