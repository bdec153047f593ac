package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/signal"
	"regexp"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"chirograph/internal/outfile"
	"chirograph/internal/record"
	"chirograph/internal/render"
)

const recordingHelp = "Each request goes to the old service, the new one, and the old one again, which shows what is noise.\n" +
	"Credentials are not written, but the answers' bodies are: treat the recording as the data that it holds.\n\n" +
	"Exit codes: 0 the recording is whole, whatever the services answered; 2 an error. The gate is chirograph batch."

// recordFlags are the flags that replay and proxy share.
type recordFlags struct {
	old, new, control, output string
	headers                   []string
	force                     bool
	config                    record.Config
}

func (f *recordFlags) register(command *cobra.Command) {
	command.Annotations = map[string]string{failureExitCode: "2"}
	flags := command.Flags()
	flags.SortFlags = false
	flags.StringVar(&f.old, "old", "", "the `URL` of the service in use")
	flags.StringVar(&f.new, "new", "", "the `URL` of the service that is to replace it")
	flags.StringVar(&f.control, "control", "", "the `URL` of a second instance of the old code (default: --old again)")
	flags.StringVarP(&f.output, "output", "o", "", "the recording's `file`, or - for standard output")
	flags.BoolVar(&f.force, "force", false, "replace that file if it exists")
	flags.StringArrayVarP(&f.headers, "header", "H", nil, "a `header` for every request, as 'Name: value'; may be repeated")
	flags.StringSliceVar(&f.config.Methods, "methods", nil, "`methods` to repeat beside GET and HEAD; each such request takes effect three times")
	flags.StringArrayVar(&f.config.Routes, "route", nil, "group the paths that fit a `pattern` such as /users/{name}; may be repeated")
	flags.DurationVar(&f.config.Timeout, "timeout", 10*time.Second, "how long a service has for each recorded answer")
	flags.IntVar(&f.config.Concurrency, "concurrency", 8, "how many requests are repeated at once")
}

var headerFlag = regexp.MustCompile(`^([\w!#$%&'*+.^|~-]+):[ \t]*([^\x00-\x08\n-\x1f\x7f]*?)\s*$`)

// parse fills in the config. Its errors quote no value, since one may be a secret.
func (f *recordFlags) parse() (err error) {
	const mostAtOnce = 1024
	switch {
	case f.old == "" || f.new == "" || f.output == "":
		return errors.New("--old, --new and -o are needed, as in: --old http://localhost:8001 --new http://localhost:8002 -o traffic.ndjson")
	case f.config.Timeout <= 0:
		return errors.New("--timeout must be more than 0")
	case f.config.Concurrency < 1 || f.config.Concurrency > mostAtOnce:
		return fmt.Errorf("--concurrency must be from 1 to %d", mostAtOnce)
	}
	if f.config.Old, err = record.ParseService(f.old); err != nil {
		return fmt.Errorf("--old: %w", err)
	}
	if f.config.New, err = record.ParseService(f.new); err != nil {
		return fmt.Errorf("--new: %w", err)
	}
	if f.control != "" {
		if f.config.Control, err = record.ParseService(f.control); err != nil {
			return fmt.Errorf("--control: %w", err)
		}
	}
	for _, route := range f.config.Routes {
		if !strings.HasPrefix(route, "/") {
			return errors.New("--route wants a path such as /users/{name}")
		}
	}
	f.config.Header = http.Header{}
	for i, header := range f.headers {
		parts := headerFlag.FindStringSubmatch(header)
		if parts == nil {
			return fmt.Errorf("header %d of -H is not of the form 'Name: value', on one line", i+1)
		}
		f.config.Header.Add(parts[1], parts[2])
	}
	return nil
}

// recording is an *outfile.File, or standard output.
type recording interface {
	io.Writer
	Commit() error
	Close()
}

type standardOutput struct{ io.Writer }

func (standardOutput) Commit() error { return nil }

func (standardOutput) Close() {}

func (f *recordFlags) create(command *cobra.Command, options outfile.Options) (recording, error) {
	if f.output == "-" {
		return standardOutput{command.OutOrStdout()}, nil
	}
	options.Private, options.NoReplace = true, !f.force
	return outfile.Create(f.output, options)
}

// onSignals closes stop at the first signal, and cancels the context at a later one.
func onSignals(ctx context.Context) (_ context.Context, stop <-chan struct{}, release func()) {
	ctx, cancel := context.WithCancel(ctx)
	signals, stopped := make(chan os.Signal, 4), make(chan struct{})
	// Once SIGPIPE is caught, a reader that has gone is a failed write, which the proxy's callers outlive.
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGPIPE)
	go func() {
		var first time.Time
		for {
			select {
			case <-ctx.Done():
				return
			case received := <-signals:
				switch {
				case received == syscall.SIGPIPE:
				case first.IsZero():
					first = time.Now()
					close(stopped)
				case time.Since(first) > signalEcho:
					cancel()
				}
			}
		}
	}()
	return ctx, stopped, func() { signal.Stop(signals); cancel() }
}

// showStatus keeps a line up to date on a terminal, until erase is called.
func showStatus(screen io.Writer, stop <-chan struct{}, status func() string) (erase func()) {
	if !isTerminal(screen) {
		return func() {}
	}
	done, erased := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(erased)
		width, stopping := 0, ""
		for tick := time.Tick(100 * time.Millisecond); ; {
			select {
			case <-stop:
				stop, stopping = nil, "; finishing (Ctrl+C again quits)"
			case <-tick:
				line := status() + stopping
				width = max(width, len(line))
				fmt.Fprintf(screen, "\r%-*s", width, line)
			case <-done:
				fmt.Fprintf(screen, "\r%*s\r", width, "")
				return
			}
		}
	}()
	return func() { close(done); <-erased }
}

// printCounts says what was recorded, and all that was not.
func (f *recordFlags) printCounts(w io.Writer, counts *record.Counts, skipped string) {
	say := func(count int64, text string) {
		if count > 0 {
			fmt.Fprintf(w, "%7d %s\n", count, render.Harmless(text))
		}
	}
	where := f.output
	if where == "-" {
		where = "standard output"
	}
	fmt.Fprintf(w, "%7d recorded in %s\n", counts.Recorded.Load(), render.Harmless(where))
	say(counts.Old.Count.Load(), "of them without an answer from --old, first: "+counts.Old.First)
	say(counts.New.Count.Load(), "of them without an answer from --new, first: "+counts.New.First)
	say(counts.Control.Count.Load(), "of them without an answer from the control, first: "+counts.Control.First)
	say(counts.Digests.Load(), fmt.Sprintf("of them with a digest for a body that is binary or over %d MiB", record.MaxBody>>20))
	say(counts.Skipped.Load(), skipped+": only GET, HEAD and --methods are repeated")
	say(counts.Streams.Load(), "passed on uncopied: streams, upgrades, and answers that outlasted --timeout or their caller")
	say(counts.Dropped.Load(), "dropped: the copies fell behind (see --concurrency), or were too large to hold")
}
