package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sojourner-mc/sojourner/internal/classpath"
	"github.com/sojourner-mc/sojourner/internal/envgen"
	"github.com/sojourner-mc/sojourner/internal/envgen/javasrc"
	"github.com/sojourner-mc/sojourner/internal/envgen/spec"
	"github.com/sojourner-mc/sojourner/internal/javac"
	"github.com/sojourner-mc/sojourner/internal/text"
)

// envCommands are those that close a unit, and their flags.
type envCommands struct {
	*app
	classPath, jdk string
	units          []string
	spec, out      string
	numbers        *envgen.Range
	driver         envgen.DriverOptions
	stubs          envgen.StubOptions
}

func (a *app) envCommand() *cobra.Command {
	e := &envCommands{app: a, stubs: envgen.StubOptions{Kind: envgen.Must, Chain: 4}}
	command := a.commandGroup(&cobra.Command{
		Use:   "env",
		Short: "Write a driver and stubs for code that has no main",
		Long: "Close a unit, a set of classes, so that it can be checked: a driver calls it, and\nstubs stand for what it calls.\n\n" +
			"Exit status: 0, or 2 on bad input.",
		Example: "  sojourner env driver -cp classes --unit Kettle --out env\n  sojourner check -cp classes env/EnvDriver.java",
	})
	command.AddCommand(e.interfaceCommand(), e.driverCommand(), e.stubsCommand(), e.generateCommand())
	return command
}

// command makes one that works on a unit.
func (e *envCommands) command(use, short string, body func(*envgen.Unit) error) (*cobra.Command, *pflag.FlagSet) {
	command := &cobra.Command{Use: use, Short: short, Args: cobra.NoArgs, Run: e.action(func(command *cobra.Command, _ []string) (int, error) {
		return statusSuccess, e.withUnit(command.Context(), body)
	})}
	flags := command.Flags()
	flags.SortFlags = false
	flags.StringSliceVar(&e.units, "unit", nil, "a `CLASS` of the unit; repeatable")
	e.addPathFlags(flags)
	return command, flags
}

func (e *envCommands) addPathFlags(flags *pflag.FlagSet) {
	flags.StringVar(&e.classPath, "classpath", "", "find classes on `PATH`, as java does; also -cp (default: CLASSPATH, else .)")
	addJDKFlag(flags, &e.jdk, defaultJDKHelp)
}

func (e *envCommands) addOutputFlags(flags *pflag.FlagSet) {
	flags.Var(parsed(&e.out, parseText), "out", "write under `DIR`")
	flags.Var(parsed(&e.spec, parseText), "spec", "follow the specification in `FILE`")
	flags.Var(parsed(&e.numbers, parseRange), "numbers", "choose numbers from `MIN..MAX` (default: near 0 and the unit's constants)")
}

func (e *envCommands) interfaceCommand() *cobra.Command {
	command, _ := e.command("interface --unit CLASS", "List what a unit offers and what it needs", func(unit *envgen.Unit) error {
		_, err := fmt.Fprint(e.Out, unit.Interface())
		return reportError(err)
	})
	return command
}

func (e *envCommands) driverCommand() *cobra.Command {
	command, flags := e.command("driver --unit CLASS [--spec FILE] --out DIR", "Write EnvDriver.java, which calls a unit", e.writeDriver)
	e.addOutputFlags(flags)
	flags.Var(parsed(&e.driver.Package, parsePackage), "package", "put the driver in the package `NAME`")
	flags.BoolVar(&e.driver.PrintActions, "print-actions", false, "print each action as it is taken")
	flags.Var(parsed(&e.driver.Threads, upTo(spec.MaxThreads)), "threads", "run `N` threads in the universal driver (default: 2, or 1 for event handlers)")
	flags.Var(parsed(&e.driver.Calls, upTo(spec.MaxRepeats)), "calls", "end each of those threads after at most `N` actions")
	flags.StringSliceVar(&e.driver.Allowed, "allow", nil, "let those actions throw an `EXCEPTION`; repeatable")
	return command
}

func (e *envCommands) stubsCommand() *cobra.Command {
	command, flags := e.command("stubs --unit CLASS --out DIR", "Write stubs for what a unit refers to", e.writeStubs)
	e.addOutputFlags(flags)
	flags.Var(parsed(&e.stubs.Kind, oneOf(envgen.Must, envgen.May, envgen.Empty, envgen.Universal)), "kind",
		"which `KIND`: must (the default) or may side effects, empty or universal")
	flags.StringSliceVar(&e.stubs.Platform, "stub", nil, "stub a package or class of the JDK's too, by `NAME`; repeatable")
	flags.StringSliceVar(&e.stubs.Keep, "keep", nil, "leave a package or class real, by `NAME`; repeatable")
	flags.StringSliceVar(&e.stubs.Emptied, "empty", nil, "give a package or class empty stubs, by `NAME`; repeatable")
	flags.Var(parsed(&e.stubs.Chain, upTo(maxChain)), "chain", "follow access paths of up to `N` fields (default: 4)")
	return command
}

const maxChain = 16

func parseRange(text string) (*envgen.Range, error) {
	first, second, _ := strings.Cut(text, "..")
	least, err1 := strconv.ParseInt(first, 10, 32)
	most, err2 := strconv.ParseInt(second, 10, 32)
	if err1 != nil || err2 != nil || least > most || most-least > math.MaxUint16 {
		return nil, errors.New("use two whole numbers in order, such as -1..10, at most 65535 apart")
	}
	return &envgen.Range{Least: least, Most: most}, nil
}

func parsePackage(text string) (string, error) {
	if slices.ContainsFunc(strings.Split(text, "."), func(part string) bool { return !javasrc.IsIdentifier(part) }) {
		return "", errors.New("use a package's name, such as shop.env")
	}
	return text, nil
}

func (e *envCommands) withUnit(ctx context.Context, body func(*envgen.Unit) error) error {
	if len(e.units) == 0 {
		return inputErrorf("there is no unit.\nName its classes with --unit, and where they are with --classpath.")
	}
	jdk, err := classpath.FindJDK(e.jdk)
	if err != nil {
		return err
	}
	path, err := classpath.Open(cmp.Or(e.classPath, os.Getenv("CLASSPATH"), "."), jdk.Release)
	if err != nil {
		return err
	}
	compiler := javac.New(jdk)
	defer func() { _, _ = path.Close(), compiler.Close() }() // they were only read
	compiler.AddAPI(ctx, path)
	library := javasrc.NewLibrary(jdk, path)
	var names []string
	for name := range strings.FieldsSeq(strings.Join(e.units, " ")) {
		class := unitClass(library, name)
		if library.Err != nil {
			return library.Err
		} else if class == "" {
			cure := "Compile it, and name its folder or jar with --classpath."
			if near := nearestClass(internalName(strings.TrimSuffix(name, ".java")), path.ClassNames()); near != "" {
				cure = "Did you mean " + text.Escape(binaryName(near)) + "?"
			}
			return inputErrorf("cannot find the class %s on the class path %s.\n%s", text.Escape(name), showEntries(path.Entries()), cure)
		}
		names = append(names, class)
	}
	if names == nil {
		return inputErrorf("--unit names no class.")
	}
	unit, err := envgen.NewUnit(library, names)
	if err != nil {
		return err
	}
	return body(unit)
}

// unitClass takes Outer.Inner as well as Outer$Inner.
func unitClass(library *javasrc.Library, name string) string {
	for class := internalName(name); ; {
		last := strings.LastIndexByte(class, '/')
		if library.Class(class) != nil {
			return class
		} else if last < 0 {
			return ""
		}
		class = class[:last] + "$" + class[last+1:]
	}
}

func (e *envCommands) readSpec() (*spec.Environment, error) {
	if e.out == "" {
		return nil, inputErrorf("there is nowhere to write.\nName a folder with --out.")
	} else if e.spec == "" {
		return nil, nil
	}
	return spec.Read(e.spec)
}

func (e *envCommands) writeDriver(unit *envgen.Unit) (err error) {
	options := e.driver
	if options.Spec, err = e.readSpec(); err != nil {
		return err
	} else if options.Spec != nil && options.Spec.Threads != nil && options.Threads+options.Calls+len(options.Allowed) > 0 {
		return inputErrorf("--threads, --calls and --allow shape the universal driver, and %s has threads of its own.\nDrop them.", text.Escape(e.spec))
	}
	options.Numbers, options.Allowed = e.numbers, nil
	for _, name := range e.driver.Allowed {
		if options.Allowed = append(options.Allowed, unit.FindClass(name)); unit.FindClass(name) == "" {
			return inputErrorf("--allow names %s, and there is no such class.\nGive its package too.", text.Escape(name))
		}
	}
	return e.deliver(unit.Driver(options))
}

func (e *envCommands) writeStubs(unit *envgen.Unit) (err error) {
	if e.stubs.Spec, err = e.readSpec(); err != nil {
		return err
	}
	e.stubs.Numbers = e.numbers
	return e.deliver(unit.Stubs(e.stubs))
}

func (e *envCommands) deliver(output *envgen.Output, err error) error {
	if err != nil {
		return err
	}
	paths, err := output.Write(e.out)
	if err != nil {
		return err
	}
	var lines []string
	for _, path := range paths {
		lines = append(lines, "Wrote "+path)
	}
	if paths == nil {
		lines = []string{"The unit needs no stubs."}
	}
	if lines = append(lines, output.Notes...); output.StandIns {
		lines = append(lines, "Stubs of the JDK's classes take effect with: sojourner check --model "+e.out)
	}
	for _, line := range lines {
		if _, err := fmt.Fprintln(e.Out, text.Escape(line)); err != nil {
			return reportError(err)
		}
	}
	return nil
}
