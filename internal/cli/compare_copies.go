package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"sync"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"chirograph/api"
	"chirograph/internal/memory"
	"chirograph/internal/outfile"
	"chirograph/internal/render"
	"chirograph/internal/service"
)

// copies gives the candidates that the command line names.
func (f *compareFlags) copies(args []string) []string {
	if f.negotiation != "" || len(args) == 0 {
		return args
	}
	return args[1:]
}

// checkCopies refuses what only makes sense for one candidate.
func (f *compareFlags) checkCopies(args []string, format render.Format) error {
	base := f.negotiation
	if base == "" {
		base = args[0]
	}
	info, err := os.Stat(service.LocalPath(base))
	switch {
	case format != render.Text && format != render.JSON:
		return fmt.Errorf("a report in %s is of one copy; for several, use text or --json", format)
	case f.why:
		return errors.New("--why explains one verdict; give it one copy")
	case base == "-" || slices.Contains(args, "-") || err == nil && !info.Mode().IsRegular() && !info.IsDir():
		return errors.New("with several copies, give files and no standard input or pipe")
	}
	return nil
}

// runCopies compares each copy with the request's base, and returns the gravest exit code.
func runCopies(command *cobra.Command, flags *compareFlags, request api.DocumentsRequest, paths []string, format render.Format, options render.Options) (int, error) {
	ctx := command.Context()
	comparer, err := newTerminalService(command)
	if err != nil {
		return 0, reportFailure(command, flags, format, err, options)
	}
	defer comparer.Close()
	memory.From(command.Context()).Release() // Each copy has a lease of its own.

	counter := copyCounter{screen: io.Discard, total: len(paths)}
	if !flags.isQuiet() && isTerminal(command.ErrOrStderr()) {
		counter.screen = command.ErrOrStderr()
	}
	counter.add(0)
	copies := make([]render.Copy, len(paths))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, path := range paths {
		group.Go(func() (err error) {
			defer counter.add(1)
			copies[i], err = compareCopy(ctx, comparer, request, path, format, options)
			return err
		})
	}
	err = group.Wait()
	counter.erase()
	if err == nil && !flags.check {
		err = writeCopies(command, flags, format, copies, options, comparer.Inputs())
	}
	if err != nil {
		options.Indent = false
		return 0, reportFailure(command, flags, format, err, options)
	}
	return render.WorstFirst(copies)[0].ExitCode, nil
}

// compareCopy fails only if no copy could be compared, as when the base cannot be read.
func compareCopy(ctx context.Context, comparer *service.Service, request api.DocumentsRequest, path string, format render.Format, options render.Options) (render.Copy, error) {
	ctx, lease := comparer.Admit(ctx)
	defer lease.Release()
	request.Candidate = &api.Source{Path: path, Encoding: request.Candidate.Encoding}
	result, err := comparer.CompareDocuments(ctx, request, format)
	if err == nil {
		return render.NewCopy(format, result, options)
	}
	failure := service.Failure(err)
	if failure.Input.Side == "base" || failure.Input.Side == "negotiation" || ctx.Err() != nil {
		return render.Copy{}, err
	}
	return render.FailedCopy(format, path, failure)
}

func writeCopies(command *cobra.Command, flags *compareFlags, format render.Format, copies []render.Copy, options render.Options, inputs *outfile.Inputs) error {
	if !flags.writesFile() {
		return render.WriteCopies(command.OutOrStdout(), format, copies, options)
	}
	var report bytes.Buffer
	if err := render.WriteCopies(&report, format, copies, options); err != nil {
		return err
	}
	return outfile.Write(flags.output, report.Bytes(), outfile.Options{Inputs: inputs})
}

// copyCounter shows how many copies are done.
type copyCounter struct {
	screen             io.Writer
	lock               sync.Mutex
	done, total, width int
}

func (c *copyCounter) add(done int) {
	c.lock.Lock()
	defer c.lock.Unlock()
	c.done += done
	c.width, _ = fmt.Fprintf(c.screen, "\r%d of %d copies compared", c.done, c.total)
}

func (c *copyCounter) erase() { fmt.Fprintf(c.screen, "\r%*s\r", c.width, "") }
