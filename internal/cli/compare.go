package cli

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"chirograph/api"
	"chirograph/internal/outfile"
	"chirograph/internal/render"
	"chirograph/internal/report"
	"chirograph/internal/service"
)

func newCompareCommand() *cobra.Command {
	var flags compareFlags
	command := &cobra.Command{
		Use:   "compare BASE CANDIDATE [CANDIDATE…]",
		Short: "Compare an agreed contract with the copy to be signed",
		Long: "Compares two documents, each in Word, PDF, Markdown or text. One of them may be - for standard input.\n" +
			"With several candidates it lists them, the worst first, and exits as the worst does.\n\n" +
			"Exit codes:\n" + describeExitCodes(),
		Example: "  chirograph compare agreed.docx final.pdf\n" +
			"  chirograph compare agreed.docx final.pdf -o redline.docx\n" +
			"  chirograph compare --executed agreed.docx signed/*.pdf\n" +
			"  chirograph compare --from-negotiation negotiation.json final.pdf --json\n" +
			"  chirograph compare --demo",
		Version: version(),
		RunE: func(command *cobra.Command, args []string) error {
			switch {
			case command.Flags().Changed("completion"):
				return writeCompletion(command, flags.completion)
			case command.Flags().Changed("catalog"):
				return writeCatalog(command, flags.catalog)
			}
			return runCompare(command, &flags, args)
		},
	}
	flags.register(command)
	command.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		if flags.writesFile() {
			removeEarlierReport(flags.output, namedInputs(command, &flags, command.Flags().Args()))
		}
		return err
	})
	return command
}

// namedInputs are the files that the command line names, whether or not the run gets as far as opening them.
func namedInputs(command *cobra.Command, flags *compareFlags, args []string) *outfile.Inputs {
	inputs := new(outfile.Inputs)
	for _, path := range slices.Concat([]string{flags.negotiation}, flags.acceptFiles, args) {
		inputs.AddPaths(command.InOrStdin(), service.LocalPath(path))
	}
	return inputs
}

func runCompare(command *cobra.Command, flags *compareFlags, args []string) error {
	written := false
	if flags.writesFile() {
		inputs := namedInputs(command, flags, args)
		if err := outfile.Check(flags.output, outfile.Options{Inputs: inputs}); err != nil {
			return err
		}
		defer onInterrupt(func() { removeEarlierReport(flags.output, inputs) })()
		defer func() {
			if !written {
				removeEarlierReport(flags.output, inputs)
			}
		}()
	}
	format, err := flags.rendering(command.OutOrStdout())
	if err != nil {
		return err
	}
	request, err := flags.request(args)
	if err != nil {
		return err
	}
	options := render.Options{
		Colour:       !flags.writesFile() && wantsColour(command.OutOrStdout()),
		WholeClauses: flags.wholeClauses,
		Indent:       true,
		Version:      version(),
		Time:         time.Now(),
	}
	if copies := flags.copies(args); len(copies) > 1 {
		if err := flags.checkCopies(args, format); err != nil {
			return err
		}
		code, err := runCopies(command, flags, request, copies, format, options)
		written = err == nil
		return cmp.Or(err, exitWith(code))
	}
	comparer, err := newTerminalService(command)
	if err != nil {
		return reportFailure(command, flags, format, err, options)
	}
	defer comparer.Close()
	result, err := comparer.CompareDocuments(command.Context(), request, format)
	if err == nil && !flags.check {
		err = writeReport(command, flags, format, result, options, comparer.Inputs())
	}
	if err != nil {
		return reportFailure(command, flags, format, err, options)
	}
	written = true
	if flags.why && !flags.isQuiet() {
		explainVerdict(command.ErrOrStderr(), result, request)
	}
	return exitWith(result.Report.ExitCode)
}

func exitWith(code int) error {
	if code != 0 {
		return &exitError{code: code}
	}
	return nil
}

func writeReport(command *cobra.Command, flags *compareFlags, format render.Format, result *report.Result, options render.Options, inputs *outfile.Inputs) error {
	if !flags.writesFile() {
		return render.Write(command.OutOrStdout(), format, result, options)
	}
	var report bytes.Buffer
	if err := render.Write(&report, format, result, options); err != nil {
		return err
	}
	if err := outfile.Write(flags.output, report.Bytes(), outfile.Options{Inputs: inputs}); err != nil {
		return err
	}
	if !flags.isQuiet() {
		for _, warning := range result.Report.Warnings {
			fmt.Fprintln(command.ErrOrStderr(), "warning:", render.Harmless(warning))
		}
	}
	return nil
}

// reportFailure gives a program that asked for JSON or SARIF the failure in that form, on standard output.
func reportFailure(command *cobra.Command, flags *compareFlags, format render.Format, err error, options render.Options) error {
	failure := service.Failure(err)
	exit := &exitError{code: 1}
	if failure.Code == api.NoAgreedRound || failure.Code == api.NotSignedOff {
		exit.code = 2
	}
	if format.HoldsFailures() && render.WriteFailure(command.OutOrStdout(), format, failure, exit.code, options) == nil {
		return exit
	}
	if !flags.isQuiet() {
		exit.err = failure
	}
	return exit
}
