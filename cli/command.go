package cli

import (
	"bufio"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/setwright/setwright/workload"
)

const (
	exitOK      = 0
	exitChanges = 1
	exitError   = 2
)

// Command is a command-line program. All fields are required.
type Command struct {
	// Name is the program's name in the usage text.
	Name string
	// Registry holds the workload kinds that a spec file may contain.
	Registry workload.Registry
	// Stdin is the input for a file argument whose value is "-".
	Stdin io.Reader
	// Stdout receives objects or a plan, after all input has been validated.
	Stdout io.Writer
	// Stderr receives warnings and errors.
	Stderr io.Writer
}

// Main runs a [Command] with the process's arguments and standard streams, and exits.
func Main(name string, registry workload.Registry) {
	command := Command{Name: name, Registry: registry, Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr}
	os.Exit(command.Run(os.Args[1:]))
}

// Run executes the subcommand in args, which excludes the program's name. It returns
// the exit status: 0, 1 if plan finds changes, or 2 for an error or a refused change.
func (c Command) Run(args []string) int {
	stdout := bufio.NewWriter(c.Stdout)
	c.Stdout = stdout
	status, err := c.runSubcommand(args)
	if err == nil {
		err = stdout.Flush()
	}
	if err != nil {
		_, _ = fmt.Fprintln(c.Stderr, strings.TrimSpace(err.Error())) // A failure of Stderr cannot be reported.
		return exitError
	}
	return status
}

// invocation holds the arguments and streams of one execution of a subcommand.
type invocation struct {
	Command
	arguments
}

func (c Command) runSubcommand(args []string) (status int, err error) {
	parsed, err := parseArguments(args)
	if errors.Is(err, flag.ErrHelp) {
		_, err = io.WriteString(c.Stdout, formatUsage(c.Name))
		return exitOK, err
	}
	if err != nil {
		return exitError, fmt.Errorf("%w\n%s", err, formatUsage(c.Name))
	}
	return parsed.handler(&invocation{Command: c, arguments: parsed})
}
