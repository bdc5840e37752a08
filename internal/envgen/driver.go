package envgen

import (
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/envgen/javasrc"
	"github.com/sojourner-mc/sojourner/internal/envgen/spec"
)

// DriverOptions say which driver to write.
type DriverOptions struct {
	// Spec is nil for the universal driver.
	Spec *spec.Environment
	// Package has dots.
	Package      string
	PrintActions bool
	Numbers      *Range
	// Threads and Calls bound the universal driver, and it ignores the exceptions in Allowed. Zero is the default.
	Threads, Calls int
	Allowed        []string
}

// driver is an EnvDriver as it is written.
type driver struct {
	chooser
	DriverOptions
	unit  *Unit
	used  []javasrc.Member
	names javasrc.Names
	// variables are the driver's static fields, and locals those of the thread at hand.
	variables, locals []*variable
	main, methods     javasrc.Lines
	// helpers are small methods, by name. Only those that are called are written.
	helpers     map[string]*javasrc.Lines
	shared      map[string]string
	assumptions []string
	// universal is set while arguments are chosen that no specification asked for.
	universal bool
}

type variable struct {
	// name is the specification's, and "" for a variable that the driver adds.
	name, java, of string
	// made is set while it is known not to be null.
	made bool
}

const driverClass = "EnvDriver"

// Driver writes EnvDriver.java.
func (u *Unit) Driver(options DriverOptions) (*Output, error) {
	d, err := u.driver(options)
	if err != nil {
		return nil, err
	}
	name := path.Join(d.File.Package, driverClass) + ".java"
	return &Output{Files: map[string]string{name: d.text()}, Notes: d.assumptions}, u.Err
}

func (u *Unit) driver(options DriverOptions) (*driver, error) {
	d := &driver{DriverOptions: options, unit: u, names: javasrc.Names{}, shared: map[string]string{}, helpers: map[string]*javasrc.Lines{}}
	d.chooser = chooser{File: u.NewFile(path.Join(strings.ReplaceAll(options.Package, ".", "/"), driverClass)), domain: u.domain(), numbers: options.Numbers,
		uses: func(m javasrc.Member) { d.used = append(d.used, m) }, share: d.shareChoice, existing: d.firstVariable}
	for name := range strings.FieldsSeq("main args start live reachable state i e clone equals finalize getClass hashCode notify notifyAll toString wait") {
		d.names[name] = true
	}
	for _, class := range u.named {
		if home := javasrc.Package(class.Name); !u.Visible(javasrc.TypeOf(class.Name), d.File.Package) {
			cure := "Make it public, or add --package " + javasrc.Dotted(home) + "."
			if home == "" || home == d.File.Package {
				cure = "Name a class that is not private, and keep the driver in the unit's package."
			}
			return nil, mistake("a driver in this package cannot use %s.\n%s", javasrc.Dotted(class.Name), cure)
		}
	}
	if options.Spec == nil {
		return d, d.writeUniversal()
	}
	return d, d.writeSpecified()
}

func (d *driver) assume(sentence string) {
	if !slices.Contains(d.assumptions, sentence) {
		d.assumptions = append(d.assumptions, sentence)
	}
}

// helper writes a method once, and gives its name.
func (d *driver) helper(name string, write func(into *javasrc.Lines)) string {
	if d.helpers[name] == nil {
		d.helpers[name] = &javasrc.Lines{}
		write(d.helpers[name])
	}
	return name
}

func (d *driver) shareChoice(of, choice, values string) string {
	simple := javasrc.Simple(of)
	if d.shared[of] == "" {
		name := d.names.Fresh("any" + strings.ToUpper(simple[:1]) + simple[1:])
		d.shared[of] = d.helper(name, func(into *javasrc.Lines) {
			into.Open("static ", d.Type(of), " ", name, "()")
			into.Add(d.Assume("The driver tries only these values of "+simple+": "+values+"."), "\nreturn ", choice, ";")
			into.Close()
		})
	}
	return d.shared[of] + "()"
}

func (d *driver) declare(name, hint, of string) *variable {
	v := &variable{name: name, java: d.names.Fresh(hint), of: of}
	d.variables = append(d.variables, v)
	return v
}

// holders lists the variables that are known to hold an object of a type.
func (d *driver) holders(of string) []*variable {
	return slices.DeleteFunc(slices.Concat(d.variables, d.locals), func(v *variable) bool { return !v.made || !d.Assignable(v.of, of) })
}

func (d *driver) firstVariable(of string) string {
	if holders := d.holders(of); len(holders) > 0 {
		return holders[0].java
	}
	return ""
}

// any chooses an omitted argument. In the universal driver it gives "" where it has no value to offer.
func (d *driver) any(of string) string {
	class := javasrc.ClassOf(of)
	var given []string
	for _, v := range d.holders(of) {
		if v.name != "" && javasrc.IsReference(of) {
			given = append(given, v.java)
		}
	}
	switch {
	case !d.Visible(of, d.File.Package):
	case of == javasrc.ObjectType && given != nil:
		return d.oneOf(of, given)
	case d.InJDK(class) && given != nil && javasrc.Unboxed(of) == "" && of != javasrc.StringType:
		return d.pick("reachable", ", Object... roots", d.Verify("randomReachable", "type.getName()", "roots")) +
			"(" + d.Type(of) + ".class, " + strings.Join(given, ", ") + ")"
	case class == "" || d.InJDK(class) || d.Class(class).Access&cf.AccEnum != 0 || d.Extends(class, "java/util/EventObject") && given == nil:
		if made := d.fresh(of, 0); made != "" {
			return made
		}
	case len(d.holders(of)) > 0 || d.universal:
		d.populate(of)
		return d.pick("live", "", d.Verify("randomObject", "type.getName()")) + "(" + d.Type(of) + ".class)"
	default:
		return d.randomObject(of)
	}
	if d.universal {
		return ""
	}
	return "null"
}

// pick writes a helper that chooses among objects, and never null.
func (d *driver) pick(name, params, choice string) string {
	return d.helper(name, func(into *javasrc.Lines) {
		into.Add("/** Chooses each ", name, " object of a class. */")
		into.Open("static <T> T ", name, "(", d.Name("java/lang/Class"), "<T> type", params, ")")
		into.Add(d.Name(javasrc.Object), " chosen = ", choice, ";\n", d.Verify("ignoreIf", "chosen == null"), ";\nreturn type.cast(chosen);")
		into.Close()
	})
}

// populate makes an object of a class before the threads start, if there is none.
func (d *driver) populate(of string) {
	if len(d.holders(of)) > 0 {
		return
	} else if made := d.fresh(of, 0); made != "" {
		d.initialise(d.declare("", javasrc.Simple(of), of), []string{made}, nil, "// there is then none to pass", &d.main)
	} else {
		d.assume("The driver cannot make a " + javasrc.Simple(of) + ", so it passes only those that the unit makes.")
	}
}

// construct sets a variable to a new object, made in each way that its class offers.
func (d *driver) construct(v *variable, into *javasrc.Lines) bool {
	class := javasrc.ClassOf(v.of)
	if class == "" || d.InJDK(class) || d.Class(class).Access&(cf.AccEnum|cf.AccInterface) != 0 {
		made := d.fresh(v.of, 0)
		if v.made = made != ""; v.made {
			into.Add(v.java, " = ", made, ";")
		}
		return v.made
	}
	var ways, refusals []string
	for _, maker := range d.makers(class) {
		made := d.make(maker, func(of string) string {
			if of == v.of {
				return ""
			}
			return d.fresh(of, 1)
		}, 0)
		if made != "" && (d.universal || ways == nil) {
			ways, refusals = append(ways, made), append(refusals, maker.Throws()...)
		}
	}
	if ways != nil {
		d.initialise(v, ways, refusals, d.Verify("ignoreIf", "true")+"; // the arguments were refused", into)
	}
	return ways != nil
}

// initialise has a handler for a constructor that refuses the arguments that were made up for it.
func (d *driver) initialise(v *variable, ways, refusals []string, handler string, into *javasrc.Lines) {
	v.made = true
	assign := func() { d.choose(into, len(ways), func(i int) { into.Add(v.java, " = ", ways[i], ";") }) }
	if !slices.ContainsFunc(ways, func(way string) bool { return !strings.HasSuffix(strings.SplitN(way, " {", 2)[0], d.Type(v.of)+"()") }) {
		assign()
		return
	}
	d.assume("The driver goes without a " + javasrc.Simple(v.of) + " whose constructor refuses the chosen arguments.")
	d.try(into, append(d.checked(refusals), "java/lang/IllegalArgumentException"), handler, assign)
}

func (d *driver) checked(classes []string) []string {
	return slices.DeleteFunc(slices.Clone(classes), func(class string) bool {
		return !d.IsChecked(class) || !d.Visible(javasrc.TypeOf(class), d.File.Package)
	})
}

// try catches some classes of exception. One as wide as Exception does not hide the unchecked ones.
func (d *driver) try(into *javasrc.Lines, classes []string, handler string, body func()) {
	if len(classes) == 0 {
		body()
		return
	}
	clause := func(classes []string, handler string) {
		var names []string
		for _, class := range d.Widest(classes) {
			names = append(names, d.Name(class))
		}
		if names != nil {
			into.Next("catch (", strings.Join(names, " | "), " e)")
			into.Add(handler)
		}
	}
	into.Open("try")
	body()
	if d.Covers(d.checked(classes), "java/lang/Exception") {
		unchecked := slices.DeleteFunc(slices.Clone(classes), d.IsChecked)
		clause(unchecked, handler)
		clause([]string{"java/lang/RuntimeException", "java/lang/Error"}, "throw e;")
		classes = d.checked(classes)
	}
	clause(classes, handler)
	into.Close()
}

// choose does one of several things.
func (d *driver) choose(into *javasrc.Lines, count int, way func(i int)) {
	if count == 1 {
		way(0)
		return
	}
	into.Open("switch (", d.Verify("random", strconv.Itoa(count-1)), ")")
	for i := range count {
		into.Case("case "+strconv.Itoa(i), func() { way(i) })
	}
	into.Close()
}

func (d *driver) announce(into *javasrc.Lines, action string) {
	if d.PrintActions {
		into.Add(d.Name("java/lang/System"), ".out.println(", javasrc.QuoteText("@EnvDriverThread: "+action), ");")
	}
}

// method adds one that may throw anything.
func (d *driver) method(name string, body *javasrc.Lines) {
	d.methods.Gap()
	d.methods.Open("static void ", name, "() throws ", d.Name("java/lang/Throwable"))
	d.methods.Include(body)
	d.methods.Close()
}

// start runs copies of a method, each in a thread.
func (d *driver) start(name, method string, copies int) {
	d.helper("start", func(into *javasrc.Lines) {
		into.Add("interface EnvThread {\n    void run() throws ", d.Name("java/lang/Throwable"), ";\n}\n")
		into.Open("static void start(", d.Type(javasrc.StringType), " name, EnvThread body)")
		into.Open("new ", d.Name("java/lang/Thread"), "(() ->")
		into.Open("try")
		into.Add("body.run();")
		into.Next("catch (", d.Name("java/lang/RuntimeException"), " | ", d.Name("java/lang/Error"), " e)")
		into.Add("throw e;")
		into.Next("catch (", d.Name("java/lang/Throwable"), " e)")
		into.Add("throw new ", d.Name("java/lang/IllegalStateException"), "(e);")
		into.Close()
		into.Close(", name).start();")
		into.Close()
	})
	for i := range copies {
		numbered := name
		if copies > 1 {
			numbered += "-" + strconv.Itoa(i+1)
		}
		d.main.Add("start(", javasrc.QuoteText(numbered), ", ", driverClass, "::", method, ");")
	}
}

func (d *driver) text() string {
	var class javasrc.Lines
	class.Add("/** Drives the unit. Check it with: sojourner check --classpath CLASSES EnvDriver.java */")
	class.Add(`@SuppressWarnings({"cast", "deprecation", "rawtypes", "removal", "unchecked"})`)
	class.Open("public class ", driverClass)
	for _, v := range d.variables {
		class.Add("static ", d.Type(v.of), " ", v.java, ";")
	}
	class.Gap()
	class.Open("public static void main(", d.Type(javasrc.StringType), "[] args) throws ", d.Name("java/lang/Throwable"))
	for _, sentence := range d.assumptions {
		class.Add(d.Assume(sentence))
	}
	class.Include(&d.main)
	class.Close()
	if !d.methods.IsEmpty() {
		class.Gap()
		class.Include(&d.methods)
	}
	callers := class.String()
	for _, name := range slices.Sorted(maps.Keys(d.helpers)) {
		if strings.Contains(callers, name+"(") {
			class.Gap()
			class.Include(d.helpers[name])
		}
	}
	class.Close()
	return d.Text(&class)
}
