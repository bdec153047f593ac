package cli

import (
	"cmp"
	"fmt"
	"net"

	"github.com/spf13/cobra"

	"chirograph/internal/outfile"
	"chirograph/internal/record"
	"chirograph/internal/render"
)

func newProxyCommand() *cobra.Command {
	var (
		flags  recordFlags
		listen string
	)
	command := &cobra.Command{
		Use:   "proxy --listen ADDRESS --old URL --new URL -o traffic.ndjson",
		Short: "Pass live traffic to an old service, and record copies sent to a new one",
		Long: "Callers get the old service's answer, and never wait for the new one. Copies that fall behind are dropped\n" +
			"and counted. Ctrl+C or SIGTERM finishes the copies in flight, and ends the recording.\n\n" + recordingHelp,
		Example: "  chirograph proxy --listen 8000 --old http://localhost:8001 --new http://localhost:8002 -o traffic.ndjson",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if err := flags.parse(); err != nil {
				return err
			}
			return proxy(command, &flags, listen)
		},
	}
	command.Flags().StringVar(&listen, "listen", "127.0.0.1:8000", "a port on loopback, or an `address` such as 0.0.0.0:8000")
	flags.register(command)
	return command
}

func proxy(command *cobra.Command, flags *recordFlags, listen string) error {
	ctx, stop, release := onSignals(command.Context())
	defer release()
	host, port, err := net.SplitHostPort(listen)
	if err != nil {
		port = listen
	}
	listener, err := net.Listen("tcp", net.JoinHostPort(cmp.Or(host, "127.0.0.1"), port))
	if err != nil {
		return fmt.Errorf("cannot listen; check --listen: %w", err)
	}
	defer listener.Close()
	for _, service := range []*record.Service{flags.config.Old, flags.config.New, flags.config.Control} {
		if service != nil && service.IsAt(listener.Addr().(*net.TCPAddr)) {
			return fmt.Errorf("%s is the proxy's own address, so it would call itself", service)
		}
	}
	out, err := flags.create(command, outfile.Options{Stream: true})
	if err != nil {
		return err
	}
	defer out.Close()

	screen := command.ErrOrStderr()
	fmt.Fprintf(screen, "Listening on http://%s. Callers get the answers of %s. Ctrl+C ends the recording.\n", listener.Addr(), flags.config.Old)
	recorder := record.New(flags.config, out)
	counts := &recorder.Counts
	erase := showStatus(screen, stop, func() string {
		return fmt.Sprintf("%d recorded, %d dropped, %d uncopied", counts.Recorded.Load(), counts.Dropped.Load(), counts.Skipped.Load()+counts.Streams.Load())
	})
	err = recorder.Proxy(ctx, listener, stop, func(err error) {
		fmt.Fprintf(screen, "\nThe recording has stopped, but callers are still served: %s\n", render.Harmless(err.Error()))
	})
	erase()
	flags.printCounts(screen, counts, "sent to --old alone")
	return cmp.Or(err, out.Commit())
}
