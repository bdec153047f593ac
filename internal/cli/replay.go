package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"chirograph/internal/outfile"
	"chirograph/internal/record"
)

func newReplayCommand() *cobra.Command {
	var (
		flags recordFlags
		host  string
	)
	command := &cobra.Command{
		Use:   "replay REQUESTS --old URL --new URL -o traffic.ndjson",
		Short: "Send saved requests to an old and a new service, and record the answers",
		Long: "REQUESTS is a HAR file, or lines such as GET /orders/7, or - for standard input. Its hosts, headers and\n" +
			"cookies are not used: requests go to the given URLs and nowhere else, and redirects are not followed.\n\n" + recordingHelp,
		Example: "  chirograph replay requests.txt --old http://localhost:8001 --new http://localhost:8002 -o traffic.ndjson\n" +
			"  chirograph replay browser.har --only-host api.example.com -H \"Authorization: Bearer $TOKEN\" --old $OLD --new $NEW -o traffic.ndjson",
		Args: needsFiles(1),
		RunE: func(command *cobra.Command, args []string) error {
			if err := flags.parse(); err != nil {
				return err
			}
			list := requestList{name: args[0], host: host, source: command.InOrStdin()}
			if list.name == "-" {
				list.name = "standard input"
			} else {
				file, err := os.Open(list.name)
				if err != nil {
					return fmt.Errorf("cannot read %s: %w", list.name, errors.Unwrap(err))
				}
				defer file.Close()
				list.source = file
			}
			return replay(command, &flags, list)
		},
	}
	flags.register(command)
	command.Flags().StringVar(&host, "only-host", "", "leave out the requests that were saved with another `host` than this")
	return command
}

func replay(command *cobra.Command, flags *recordFlags, list requestList) error {
	var inputs outfile.Inputs
	inputs.Add(list.source)
	total, err := list.count()
	if err != nil {
		return err
	}
	out, err := flags.create(command, outfile.Options{Inputs: &inputs})
	if err != nil {
		return err
	}
	defer out.Close()

	ctx, stop, release := onSignals(command.Context())
	defer release()
	recorder, began := record.New(flags.config, out), time.Now()
	erase := showStatus(command.ErrOrStderr(), stop, func() string {
		return replayStatus(recorder.Counts.Recorded.Load()+recorder.Counts.Skipped.Load(), total, time.Since(began))
	})
	err = recorder.Replay(ctx, list.all(), stop)
	erase()
	if err != nil && !errors.Is(err, record.ErrStopped) {
		return err
	}
	if err := out.Commit(); err != nil {
		return err
	}
	flags.printCounts(command.ErrOrStderr(), &recorder.Counts, "skipped")
	return err
}

func replayStatus(done, total int64, elapsed time.Duration) string {
	if total == 0 {
		return fmt.Sprintf("%d requests", done)
	}
	status := fmt.Sprintf("%d of %d requests", done, total)
	if done > 0 && elapsed >= time.Second {
		status += fmt.Sprintf(", %v left", (elapsed / time.Duration(done) * time.Duration(total-done)).Round(time.Second))
	}
	return status
}

type requestList struct {
	name, host string
	source     io.Reader
}

// count reads a file through and rewinds it, so that a bad line is found before a request is sent. For a pipe it returns 0.
func (l requestList) count() (total int64, err error) {
	file, ok := l.source.(*os.File)
	if !ok {
		return 0, nil
	}
	start, err := file.Seek(0, io.SeekCurrent)
	if info, statErr := file.Stat(); cmp.Or(err, statErr) != nil || !info.Mode().IsRegular() && !info.IsDir() {
		return 0, nil
	}
	for _, err := range l.all() {
		if err != nil {
			return 0, err
		}
		total++
	}
	_, err = file.Seek(start, io.SeekStart)
	return total, err
}

func (l requestList) all() iter.Seq2[*record.Request, error] {
	return func(yield func(*record.Request, error) bool) {
		found := false
		for request, err := range record.Requests(l.source) {
			if err != nil {
				yield(nil, fmt.Errorf("%s: %w", l.name, err))
				return
			}
			if !l.wants(request) {
				continue
			}
			if found = true; !yield(request, nil) {
				return
			}
		}
		switch {
		case found:
		case l.host != "":
			yield(nil, fmt.Errorf("%s has no request to %s", l.name, l.host))
		default:
			yield(nil, fmt.Errorf("%s has no request; want a HAR file, or lines such as GET /orders/7", l.name))
		}
	}
}

func (l requestList) wants(request *record.Request) bool {
	u := request.URL
	return l.host == "" || u.Host == "" || strings.EqualFold(u.Host, l.host) || strings.EqualFold(u.Hostname(), l.host)
}
