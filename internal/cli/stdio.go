package cli

import (
	"log/slog"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"chirograph/internal/config"
	"chirograph/internal/mcp"
	"chirograph/internal/service"
)

func newStdioCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "stdio",
		Short: "Offer the MCP tools on standard input and output",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			limits, err := loadLimits(config.LimitSettings)
			if err != nil {
				return err
			}
			ctx, stop := signal.NotifyContext(command.Context(), os.Interrupt, syscall.SIGTERM)
			defer stop()
			svc := service.New(service.Config{Limits: limits, Version: version(), ReadsAnyPath: true, LimitHeap: newHeapLimiter()})
			defer svc.Close()
			log := newLogBuffer(command.ErrOrStderr())
			defer log.flush()
			logger := slog.New(slog.NewJSONHandler(log, nil))
			if err := mcp.New(svc, logger).ServeStdio(ctx, command.InOrStdin(), command.OutOrStdout()); ctx.Err() == nil {
				return err
			}
			return nil
		},
	}
}
