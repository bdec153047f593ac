package cli

import (
	"io"
	"os"

	"golang.org/x/term"
)

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// wantsColour follows NO_COLOR, then FORCE_COLOR, then the terminal.
func wantsColour(w io.Writer) bool {
	switch force := os.Getenv("FORCE_COLOR"); {
	case os.Getenv("NO_COLOR") != "":
		return false
	case force != "":
		return force != "0" && force != "false"
	default:
		return isTerminal(w) && os.Getenv("TERM") != "dumb"
	}
}
