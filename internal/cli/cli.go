// Package cli holds the program's commands.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/spf13/cobra"

	"chirograph/internal/config"
	"chirograph/internal/render"
	"chirograph/internal/service"
)

const dotenvPath = ".env"

// failureExitCode is the annotation by which a command gives its errors, bad flags
// included, another exit code than 1.
const failureExitCode = "failure-exit-code"

// exitError ends the program with the given code, after printing err if there is one.
type exitError struct {
	code int
	err  error
}

func (e *exitError) Error() string {
	if e.err == nil {
		return "exit code " + strconv.Itoa(e.code)
	}
	return e.err.Error()
}

func (e *exitError) Unwrap() error { return e.err }

// Run runs the program with the given arguments, and returns its exit code.
func Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := newRootCommand()
	// Given nil, cobra would read os.Args.
	root.SetArgs(append([]string{}, args...))
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	command, err := execute(ctx, root, args)
	if err == nil {
		return 0
	}
	exit, ok := errors.AsType[*exitError](err)
	if !ok {
		exit = &exitError{code: 1, err: err}
		if code, err := strconv.Atoi(command.Annotations[failureExitCode]); err == nil {
			exit.code = code
		}
	}
	if exit.err != nil {
		fmt.Fprintln(stderr, "chirograph:", render.Harmless(exit.err.Error()))
	}
	return exit.code
}

// execute turns a panic into an error. Go would exit with 2, which is a verdict.
func execute(ctx context.Context, root *cobra.Command, args []string) (command *cobra.Command, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			command, _, _ = root.Find(args) // it was found before it ran
			err = fmt.Errorf("unexpected fault: %v", cause)
		}
	}()
	return root.ExecuteContextC(ctx)
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "chirograph",
		Short: "Did what matters change? Compares JSON outputs, and contracts",
		Long: "Chirograph compares the JSON outputs of old and new code, and an agreed contract with the copy to be signed.\n" +
			"Without a command it runs the HTTP service. Settings come from the environment, then from .env.",
		Version:       version(),
		RunE:          runServe,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetVersionTemplate("chirograph {{.Version}}\n")
	root.AddCommand(
		newCompareCommand(),
		newDiffCommand(),
		newBatchCommand(),
		newReplayCommand(),
		newProxyCommand(),
		newServeCommand(),
		newStdioCommand(),
		newHealthcheckCommand(),
		newVersionCommand(),
	)
	return root
}

func loadLimits(settings []string) (config.Limits, error) {
	source, err := config.Environment(dotenvPath, settings...)
	if err != nil {
		return config.Limits{}, err
	}
	return config.LoadLimits(source)
}

// newTerminalService returns a service that reads any file or pipe, and the command's
// standard input for the path "-". It holds the command's context to MEMORY_LIMIT. The caller closes it.
func newTerminalService(command *cobra.Command) (*service.Service, error) {
	limits, err := loadLimits(config.TerminalSettings)
	if err != nil {
		return nil, err
	}
	comparer := service.New(service.Config{Limits: limits, Version: version(), Stdin: command.InOrStdin(), LimitHeap: newHeapLimiter()})
	// The lease lasts as long as the program.
	ctx, _ := comparer.Admit(command.Context())
	command.SetContext(ctx)
	return comparer, nil
}
