package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

const targetHelp = `TARGET is a class name, a .java file or a jar with a Main-Class.
What follows "--" goes to the program.`

// programFlags are the flags that say which program runs, and on what.
type programFlags struct {
	jdk        string
	classPath  string
	properties []string
	models     []string
}

func addJDKFlag(flags *pflag.FlagSet, into *string, fallback string) {
	flags.Var(parsed(into, parseText), "jdk", "use the JDK in `DIR` (default: "+fallback+")")
}

const defaultJDKHelp = "JAVA_HOME, else the java on PATH"

func (f *programFlags) add(flags *pflag.FlagSet) {
	flags.SortFlags = false
	flags.StringVar(&f.classPath, "classpath", "", "find classes on `PATH`, as java does; also -cp (default: CLASSPATH, else ., else ask Maven or Gradle)")
	addJDKFlag(flags, &f.jdk, defaultJDKHelp)
	flags.StringArrayVar(&f.models, "model", nil, "use the stand-ins on `PATH`: folders, jars or .java files; repeatable")
	flags.StringArrayVarP(&f.properties, "define", "D", nil, "set a system property, `KEY=VALUE`")
}

// request is a program as the user named it.
type request struct {
	target     string
	classPath  string // "" is no entries
	args       []string
	properties map[string]string
	models     []string
	sources    []string
}

// oneTarget accepts "TARGET [-- ARGS]".
func oneTarget(command *cobra.Command, args []string) error {
	if dash := command.ArgsLenAtDash(); dash >= 0 {
		args = args[:dash]
	}
	switch {
	case len(args) == 0 || args[0] == "":
		return errors.New("name a class, a .java file or a jar to " + command.Name())
	case len(args) > 1:
		return fmt.Errorf("%s takes one target, and got %q and %q.\n"+
			"Put the program's arguments after \"--\", and quote a class path that has a *", command.Name(), args[0], args[1])
	}
	return nil
}

func (f *programFlags) request(args []string) (request, error) {
	r := request{target: args[0], classPath: f.classPath, args: args[1:], properties: map[string]string{}}
	if !isJar(r.target) { // as for java -jar, a jar does not inherit a class path
		r.classPath = cmp.Or(f.classPath, os.Getenv("CLASSPATH"), ".")
	}
	for _, path := range f.models {
		r.models = append(r.models, filepath.SplitList(path)...)
	}
	for _, property := range f.properties {
		key, value, _ := strings.Cut(property, "=")
		if key == "" {
			return r, inputErrorf("-D%s names no property.\nWrite it as -Dkey=value.", property)
		}
		r.properties[key] = value
	}
	return r, nil
}

func isSource(target string) bool { return strings.HasSuffix(target, ".java") }
func isJar(target string) bool    { return strings.HasSuffix(strings.ToLower(target), ".jar") }
