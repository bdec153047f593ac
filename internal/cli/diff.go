package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"chirograph/api"
	"chirograph/internal/render"
	"chirograph/internal/service"
)

const outputsExitCodes = "Files may be gzipped, and one may be - for standard input.\n\n" +
	"Exit codes: 0 the outputs match, 1 they differ, 2 an error."

// outputsFlags are the flags that diff and batch share.
type outputsFlags struct {
	options string
	json    bool
}

func (f *outputsFlags) register(command *cobra.Command) {
	command.Annotations = map[string]string{failureExitCode: "2"}
	command.Flags().StringVar(&f.options, "options", "", "a JSON `file` of ignores and rules")
	command.Flags().BoolVar(&f.json, "json", false, "print the result as JSON")
}

// run calls compare with a service, and turns its verdict into the exit code.
func (f *outputsFlags) run(command *cobra.Command, compare func(*service.Service) (match bool, err error)) error {
	match := false
	comparer, err := newTerminalService(command)
	if err == nil {
		defer comparer.Close()
		match, err = compare(comparer)
	}
	switch {
	case err != nil && f.json:
		// The error is printed in words as well, so a failure to write this loses nothing.
		_ = writeJSON(command.OutOrStdout(), service.Failure(err))
	case err == nil && !match:
		return &exitError{code: 1}
	}
	return err
}

func writeJSON(w io.Writer, value any) error {
	_, err := fmt.Fprintln(w, jsonText(value))
	return err
}

// jsonText writes one of the API's values, which always encode, so that a terminal shows it and obeys none of it.
func jsonText(value any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value)
	return render.HarmlessJSON(strings.TrimSuffix(text.String(), "\n"))
}

// readFlagFile reads the file that a flag names, or returns nil if the flag was not given.
func readFlagFile(command *cobra.Command, comparer *service.Service, flag string) ([]byte, error) {
	if !command.Flags().Changed(flag) {
		return nil, nil
	}
	return comparer.ReadJSONFile(command.Context(), command.Flag(flag).Value.String())
}

func checkStandardInput(paths ...string) error {
	taken := false
	for _, path := range paths {
		if path == "-" && taken {
			return api.Errorf(api.InvalidArgs, "only one file can come from standard input")
		}
		taken = taken || path == "-"
	}
	return nil
}

// needsFiles is cobra.ExactArgs with a message that shows the usage.
func needsFiles(count int) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if len(args) != count {
			return fmt.Errorf("wrong number of files; usage: %s", command.UseLine())
		}
		return nil
	}
}

func newDiffCommand() *cobra.Command {
	var (
		flags   outputsFlags
		control string
	)
	command := &cobra.Command{
		Use:   "diff OLD NEW",
		Short: "Compare two JSON outputs",
		Long:  "Compares the JSON outputs of old and new code. " + outputsExitCodes,
		Example: "  chirograph diff old.json new.json\n" +
			"  chirograph diff old.json new.json --control old-again.json\n" +
			"  curl -s localhost:8080/orders/7 | chirograph diff old.json - --options options.json",
		Args: needsFiles(2),
		RunE: func(command *cobra.Command, args []string) error {
			return flags.run(command, func(comparer *service.Service) (bool, error) {
				if err := checkStandardInput(args[0], args[1], control, flags.options); err != nil {
					return false, err
				}
				return diffFiles(command, comparer, args[0], args[1], flags.json)
			})
		},
	}
	flags.register(command)
	command.Flags().StringVar(&control, "control", "", "a `file` from a second run of the old code; what differs there is noise")
	return command
}

func diffFiles(command *cobra.Command, comparer *service.Service, oldPath, newPath string, asJSON bool) (bool, error) {
	const diffsShown = 200
	var (
		outputs service.Outputs
		err     error
	)
	if outputs.Old, err = comparer.ReadJSONFile(command.Context(), oldPath); err != nil {
		return false, err
	}
	if outputs.New, err = comparer.ReadJSONFile(command.Context(), newPath); err != nil {
		return false, err
	}
	if outputs.Control, err = readFlagFile(command, comparer, "control"); err != nil {
		return false, err
	}
	if outputs.Options, err = readFlagFile(command, comparer, "options"); err != nil {
		return false, err
	}
	maxDiffs := diffsShown
	if asJSON {
		maxDiffs = 0
	}
	reply, err := comparer.CompareOutputs(command.Context(), outputs, maxDiffs)
	if err != nil {
		return false, err
	}
	// encoding/json fails only on a diff that is nested too deep for it, and that is shown as it is.
	var report api.OutputsReport
	if json.Unmarshal(reply, &report) != nil || asJSON {
		_, err = fmt.Fprintf(command.OutOrStdout(), "%s\n", render.HarmlessJSON(strings.ReplaceAll(string(reply), "\r", "")))
		return report.Match, err
	}
	page := newPage(command.OutOrStdout())
	page.report(&report)
	return report.Match, page.Flush()
}
