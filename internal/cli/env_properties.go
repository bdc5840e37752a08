package cli

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sojourner-mc/sojourner/internal/envgen"
	"github.com/sojourner-mc/sojourner/internal/envgen/spec"
	"github.com/sojourner-mc/sojourner/internal/jpf/config"
	"github.com/sojourner-mc/sojourner/internal/text"
)

const envgenKeys = "edu.ksu.cis.envgen."

// envProperties is the settings of OCSEGen, and of Bandera's generator before it, that have no flag.
type envProperties struct {
	generator string
	must      bool
	threads   int
}

func (e *envCommands) generateCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "generate FILE.properties",
		Short: "Write a driver or stubs, as a properties file of OCSEGen's says",
		Args:  cobra.ExactArgs(1),
		Run: e.action(func(command *cobra.Command, args []string) (int, error) {
			p, err := e.readProperties(args[0])
			if err != nil {
				return 0, err
			}
			return statusSuccess, e.withUnit(command.Context(), func(unit *envgen.Unit) error { return e.generate(unit, p) })
		}),
	}
	e.addPathFlags(command.Flags())
	return command
}

func (e *envCommands) propertyKeys(p *envProperties) map[string]func(string) error {
	words := func(into *[]string) func(string) error {
		return parsed(into, func(text string) ([]string, error) { return strings.Fields(strings.ReplaceAll(text, ",", " ")), nil }).Set
	}
	path := func(into *string) func(string) error {
		return parsed(into, func(text string) (string, error) { return parseText(strings.ReplaceAll(text, `\`, "/")) }).Set
	}
	truth := func(text string) (bool, error) { return either("false", "true")(strings.ToLower(text)) }
	implied := func(string) error { return nil }
	return map[string]func(string) error{
		"unit": words(&e.units), "specFileName": path(&e.spec), "outputDirName": path(&e.out),
		"packageName": func(text string) error {
			if text == "" {
				return nil
			}
			return parsed(&e.driver.Package, parsePackage).Set(text)
		},
		"printActions": parsed(&e.driver.PrintActions, truth).Set, "numThreads": parsed(&p.threads, upTo(spec.MaxThreads)).Set,
		"ignoreModeling": words(&e.stubs.Keep), "ignoreAnalyzing": words(&e.stubs.Emptied),
		"mustAnalysis": parsed(&p.must, truth).Set, "chainLength": parsed(&e.stubs.Chain, upTo(maxChain)).Set,
		envgenKeys + "CodeGenerator": func(text string) error {
			generators := strings.Fields("REDriverGenerator LTLDriverGenerator UniversalDriverGenerator EmptyStubGenerator UniversalStubGenerator SEStubGenerator SpecStubGenerator")
			if p.generator = text[strings.LastIndexByte(text, '.')+1:]; slices.Contains(generators, p.generator) {
				return nil
			} else if near := nearest(p.generator, generators); near != "" {
				return errors.New("did you mean " + near + "?")
			}
			_, err := oneOf(generators...)(p.generator)
			return err
		},
		envgenKeys + "ApplInfo": implied, envgenKeys + "InterfaceFinder": implied, envgenKeys + "AssumptionsAcquirer": implied,
	}
}

func (e *envCommands) readProperties(file string) (*envProperties, error) {
	entries, err := config.ReadPlain(file)
	if err != nil {
		return nil, err
	}
	p := &envProperties{threads: 2}
	e.stubs.Chain = 2
	keys := e.propertyKeys(p)
	for _, entry := range entries {
		if set := keys[entry.Key]; set == nil {
			e.complain("warning: " + entry.Place.String() + ": " + config.Quote(entry.Key) + " has no effect." + didYouMean(entry.Key, slices.Sorted(maps.Keys(keys))))
		} else if err := set(strings.TrimSpace(entry.Value)); err != nil {
			return nil, inputErrorf("%s: %s cannot be %s: %v", entry.Place, entry.Key, config.Quote(entry.Value), err)
		}
	}
	specified := slices.Contains([]string{"REDriverGenerator", "LTLDriverGenerator", "SpecStubGenerator"}, p.generator)
	for _, needed := range []struct {
		key     string
		missing bool
	}{{"unit", len(e.units) == 0}, {envgenKeys + "CodeGenerator", p.generator == ""}, {"outputDirName", e.out == ""}, {"specFileName", specified && e.spec == ""}} {
		if needed.missing {
			return nil, inputErrorf("%s does not set %s.\nAdd a line for it.", text.Escape(file), needed.key)
		}
	}
	if !specified {
		e.spec = ""
	}
	return p, nil
}

func (e *envCommands) generate(unit *envgen.Unit, p *envProperties) error {
	if strings.HasSuffix(p.generator, "StubGenerator") {
		e.stubs.Kind = map[string]string{"Em": envgen.Empty, "Sp": envgen.Empty, "Un": envgen.Universal, "SE": envgen.May}[p.generator[:2]]
		if e.stubs.Kind == envgen.May && p.must {
			e.stubs.Kind = envgen.Must
		}
		e.stubs.Platform = []string{"java", "javax", "org"} // all but java.base, whose classes must be named singly
		return e.writeStubs(unit)
	}
	if e.spec == "" {
		e.driver.Threads = p.threads
	}
	if e.driver.Package != "" && slices.ContainsFunc(e.units, func(class string) bool { return !strings.Contains(class, ".") }) {
		e.complain("warning: packageName has no effect, since only the default package can use the unit.")
		e.driver.Package = ""
	}
	return e.writeDriver(unit)
}
