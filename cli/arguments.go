package cli

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/setwright/setwright/plan"
)

const stdinPath = "-"

const usageFormat = `usage:
  %[1]s render      [-o yaml|json] FILE
  %[1]s credentials [-o yaml|json] (--new | --live LIVE) FILE
  %[1]s plan        [-o text|json] [--repair] [--ignore PATH]... --live LIVE FILE

FILE holds specs: YAML or JSON documents, each with a kind, a name and a namespace.
LIVE holds objects, as kubectl get -o yaml or -o json prints them.
Either can be - for standard input.

Exit status: 0, or 1 when plan finds changes, or 2 on an error or a refused change.
`

func formatUsage(programName string) string { return fmt.Sprintf(usageFormat, programName) }

// arguments holds the parsed command-line arguments.
type arguments struct {
	handler            func(*invocation) (status int, err error)
	specPath, livePath string
	outputFormat       string
	isFirstInstall     bool
	planOptions        plan.Options
}

// parseArguments returns flag.ErrHelp if args requests the usage text.
func parseArguments(args []string) (arguments, error) {
	var parsed arguments
	if len(args) == 0 {
		return parsed, errors.New("the subcommand is missing: specify render, credentials or plan")
	}
	flags := flag.NewFlagSet(args[0], flag.ContinueOnError)
	formats := []string{"yaml", "json"}
	switch args[0] {
	case "render":
		parsed.handler = (*invocation).runRender
	case "credentials":
		parsed.handler = (*invocation).runCredentials
		flags.BoolVar(&parsed.isFirstInstall, "new", false, "")
		flags.StringVar(&parsed.livePath, "live", "", "")
	case "plan":
		parsed.handler, formats = (*invocation).runPlan, []string{"text", "json"}
		flags.StringVar(&parsed.livePath, "live", "", "")
		flags.BoolVar(&parsed.planOptions.Repair, "repair", false, "")
		flags.Func("ignore", "", func(path string) error {
			parsed.planOptions.Ignore = append(parsed.planOptions.Ignore, path)
			return nil
		})
	case "help", "-h", "--help":
		return parsed, flag.ErrHelp
	default:
		return parsed, fmt.Errorf("unknown command %q", args[0])
	}
	err := parsed.parseFlags(flags, formats, args[1:])
	return parsed, err
}

// parseFlags parses args with flags, and accepts flags before and after the FILE argument.
// formats lists the valid values of -o; the first is the default.
func (a *arguments) parseFlags(flags *flag.FlagSet, formats, args []string) error {
	flags.SetOutput(io.Discard)
	flags.StringVar(&a.outputFormat, "o", formats[0], "")
	if err := flags.Parse(args); err != nil {
		return err
	}
	if a.specPath = flags.Arg(0); a.specPath == "" {
		return errors.New("FILE is missing")
	}
	switch err := flags.Parse(flags.Args()[1:]); {
	case err != nil:
		return err
	case flags.NArg() > 0:
		return fmt.Errorf("unexpected argument %q: specify exactly one FILE", flags.Arg(0))
	case !slices.Contains(formats, a.outputFormat):
		return fmt.Errorf("-o %s: the output format must be %s", a.outputFormat, strings.Join(formats, " or "))
	case a.specPath == stdinPath && a.livePath == stdinPath:
		return errors.New("FILE and LIVE cannot both be standard input")
	}
	return nil
}
