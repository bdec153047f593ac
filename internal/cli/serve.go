package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"chirograph/internal/auth"
	"chirograph/internal/config"
	"chirograph/internal/httpapi"
	"chirograph/internal/mcp"
	"chirograph/internal/service"
)

func newServeCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "serve",
		Short: "Run the HTTP service (the default)",
		Args:  cobra.NoArgs,
		RunE:  runServe,
	}
}

func runServe(command *cobra.Command, _ []string) error {
	source, err := config.Environment(dotenvPath)
	if err != nil {
		return err
	}
	limits, limitsErr := config.LoadLimits(source)
	settings, settingsErr := config.LoadServer(source)
	if err := errors.Join(limitsErr, settingsErr); err != nil {
		return err
	}
	madeUpKey := !settings.HasKey()
	if madeUpKey {
		settings.APIKey = auth.NewToken()
	}
	tokens, err := settings.Tokens()
	if err != nil {
		return err
	}

	// The signals are caught before the port opens, so that none finds the default action.
	signals := make(chan os.Signal, 4)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer signal.Stop(signals)
	listener, err := net.Listen("tcp", settings.ListenAddress())
	if err != nil {
		return fmt.Errorf("cannot listen; check HOST and PORT: %w", err)
	}
	settings.Port = listener.Addr().(*net.TCPAddr).Port

	log := newLogBuffer(command.ErrOrStderr())
	defer log.flush()
	svc := service.New(service.Config{Limits: limits, Version: version(), LimitHeap: newHeapLimiter()})
	defer svc.Close()
	d := daemon{settings: settings, keys: auth.NewKeyring(tokens), logger: slog.New(slog.NewJSONHandler(log, nil)), drainTime: limits.RequestTimeout + 2*time.Second}
	d.server = httpapi.NewServer(httpapi.Config{Settings: settings, Service: svc, MCP: mcp.New(svc, d.logger), Keys: d.keys, Logger: d.logger, DroppedLogLines: log.dropped.Load})
	d.connections = httpapi.TrackConnections(d.server, limits.MemoryLimit)

	d.logger.Info("listening", "address", listener.Addr().String(), "version", version())
	log.flush()
	if madeUpKey {
		printWelcome(command.OutOrStdout(), settings)
	}
	return d.run(command.Context(), listener, signals)
}

func printWelcome(w io.Writer, settings config.Server) {
	fmt.Fprintf(w, `
No API_KEY is set, so the token for this run is %[1]s
Open http://%[2]s/ in a browser, or try:

  curl -H 'Authorization: Bearer %[1]s' -d '{"oldOutput":{"id":1},"newOutput":{"id":"1"}}' http://%[2]s/mcp/compare

`, settings.APIKey, settings.LocalAddress())
}

// daemon runs the HTTP server and answers signals.
type daemon struct {
	server      *http.Server
	connections *httpapi.Connections
	settings    config.Server
	keys        *auth.Keyring
	logger      *slog.Logger
	drainTime   time.Duration
}

func (d *daemon) run(ctx context.Context, listener net.Listener, signals <-chan os.Signal) error {
	failed := make(chan error, 1)
	go func() { failed <- d.connections.Serve(listener) }()
	for {
		select {
		case err := <-failed:
			return err
		case received := <-signals:
			if received == syscall.SIGHUP {
				d.reloadKeys()
				continue
			}
		case <-ctx.Done():
		}
		return d.stop(listener, signals)
	}
}

// reloadKeys keeps the old tokens if the file is bad, since it may have been caught half written.
func (d *daemon) reloadKeys() {
	tokens, err := d.settings.Tokens()
	if err != nil {
		d.logger.Error("tokens were not reloaded", "error", err.Error())
		return
	}
	d.keys.Replace(tokens)
	d.logger.Info("tokens reloaded", "count", len(tokens))
}

// signalEcho is how long further signals count as the first. A wrapper such as timeout
// signals its child and then its whole group, so one stop arrives twice.
const signalEcho = time.Second

// stop lets the requests in flight finish, unless that takes too long or a second signal comes.
func (d *daemon) stop(listener net.Listener, signals <-chan os.Signal) error {
	d.logger.Info("stopping")
	defer d.server.Close()
	began, drained := time.Now(), d.connections.Drain(listener)
	for timeUp := time.After(d.drainTime); ; {
		select {
		case <-drained:
			d.logger.Info("stopped")
			return nil
		case received := <-signals:
			if received == syscall.SIGHUP || time.Since(began) < signalEcho {
				continue
			}
		case <-timeUp:
		}
		// An error would be printed past the log, and wait for ever for a stalled reader.
		d.logger.Error("stopped before every request was answered")
		return &exitError{code: 1}
	}
}
