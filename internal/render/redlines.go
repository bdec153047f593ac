package render

import (
	"errors"
	"io"
	"time"

	"chirograph/internal/compare"
)

// ContentSecurityPolicy is the strictest policy under which the HTML rendering shows whole.
var ContentSecurityPolicy = "default-src 'none'"

func writeHTML(io.Writer, *compare.Result) error {
	return errors.New("the HTML redline is not built yet")
}

func writeDOCX(io.Writer, *compare.Result, time.Time) error {
	return errors.New("the Word redline is not built yet")
}
