package envgen

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/envgen/javasrc"
	"github.com/sojourner-mc/sojourner/internal/text"
)

// maxOperations keeps the universal driver within the 64 KB of a Java method.
const maxOperations = 600

// operation is a call or an assignment that the unit offers.
type operation struct {
	member    javasrc.Member
	statement string
}

func (d *driver) writeUniversal() error {
	operations, handlers := d.operations()
	switch {
	case len(operations) == 0:
		return mistake("%s offers nothing that the driver can call.\n%s", d.unit,
			cmp.Or(strings.Join(d.assumptions, "\n"), "See what it has with sojourner env interface, and say what to do with --spec."))
	case len(operations) > maxOperations:
		return mistake("%s offers %d actions, and the limit is %d.\nName those that matter with --spec.", d.unit, len(operations), maxOperations)
	}
	if handlers {
		return d.repeatAny(operations, 1) // there is one event thread
	}
	return d.repeatAny(operations, 2)
}

// repeatAny has each thread take any of some actions, any number of times.
func (d *driver) repeatAny(operations []operation, threads int) error {
	for _, class := range d.Allowed {
		if !d.Extends(class, "java/lang/RuntimeException") || class == "java/lang/RuntimeException" || !d.Visible(javasrc.TypeOf(class), d.File.Package) {
			return mistake("--allow takes a public subclass of RuntimeException, and %s is none.\nDeclared checked exceptions are allowed already.", javasrc.Dotted(class))
		}
		d.assume("The driver ignores each " + javasrc.Dotted(class) + ".")
	}
	var body javasrc.Lines
	if d.Calls > 0 {
		d.assume(fmt.Sprintf("Each thread of the driver takes at most %d %s.", d.Calls, plural(d.Calls, "action")))
		body.Open("for (int i = 0; i < ", strconv.Itoa(d.Calls), " && ", d.Verify("randomBool"), "; i++)")
	} else {
		body.Open("while (", d.Verify("randomBool"), ")")
	}
	d.try(&body, d.Allowed, "// allowed", func() {
		d.choose(&body, len(operations), func(i int) { d.operate(operations[i], &body) })
	})
	body.Close()
	if threads = cmp.Or(d.Threads, threads); threads == 1 {
		d.main.Include(&body)
		return nil
	}
	name := d.names.Fresh("act")
	d.method(name, &body)
	d.start("User", name, threads)
	return nil
}

func plural(count int, noun string) string {
	if count == 1 {
		return noun
	}
	return noun + "s"
}

func (d *driver) operate(o operation, into *javasrc.Lines) {
	if o.member.Class == nil { // a named action
		into.Add(o.statement, ";")
		return
	}
	d.announce(into, o.member.Brief())
	d.try(into, d.checked(o.member.Throws()), "// declared", func() { into.Add(o.statement, ";") })
}

// operations lists all that the unit offers, or only its event handlers if it has any.
func (d *driver) operations() (all []operation, handlers bool) {
	d.universal = true
	defer func() { d.universal = false }()
	offered := map[*cf.Class][]javasrc.Member{}
	for _, class := range d.unit.named {
		offered[class] = slices.DeleteFunc(d.unit.offers(class), func(m javasrc.Member) bool {
			return m.IsMethod() && !isOperation(m) || !m.IsMethod() && m.Is(cf.AccFinal)
		})
		handlers = handlers || d.Spec == nil && slices.ContainsFunc(offered[class], func(m javasrc.Member) bool { return d.unit.isHandler(class, m) })
	}
	if handlers {
		d.assume("The driver calls only the unit's event handlers.")
	}
	receivers := map[*cf.Class]string{}
	for _, class := range d.unit.named {
		if slices.ContainsFunc(offered[class], func(m javasrc.Member) bool { return !m.Is(cf.AccStatic) }) {
			receivers[class] = d.instance(class)
		}
	}
	var skipped []string
	for _, class := range d.unit.named {
		for _, m := range offered[class] {
			if handlers && !d.unit.isHandler(class, m) {
				continue
			} else if statement := d.operation(class, receivers[class], m); statement != "" {
				d.uses(m)
				all = append(all, operation{m, statement})
			} else {
				skipped = append(skipped, m.String())
			}
		}
	}
	if skipped != nil {
		d.assume("The driver leaves out what it has no receiver or arguments for: " + text.Clip(strings.Join(skipped, ", "), 300) + ".")
	}
	return all, handlers
}

// instance chooses among the variables of a class of the unit's, and adds one if there is none. It may give "".
func (d *driver) instance(class *cf.Class) string {
	of := javasrc.TypeOf(class.Name)
	var names []string
	for _, v := range slices.Concat(d.variables, d.locals) {
		if d.Assignable(v.of, of) && (v.of == of || v.name != "") {
			names = append(names, v.java)
		}
	}
	if names != nil {
		return d.oneOf(of, names)
	}
	v := d.declare("", javasrc.Simple(of), of)
	if !d.construct(v, &d.main) {
		d.variables = slices.DeleteFunc(d.variables, func(other *variable) bool { return other == v })
		return ""
	}
	return v.java
}

func (d *driver) operation(class *cf.Class, receiver string, m javasrc.Member) string {
	if m.Is(cf.AccStatic) {
		receiver = d.Name(class.Name)
	}
	if receiver == "" || !javasrc.Permits(m.Access, m.Class.Name, d.File.Package) || !isCallable(m) || d.isAmbiguous(m) {
		return ""
	}
	params, result := d.TypesThrough(class.Name, m, true)
	if !m.IsMethod() {
		params = []string{result}
	}
	args, ok := d.arguments(params, m.IsMethod() && d.isOverloaded(class.Name, m), d.any)
	switch {
	case !ok:
		return ""
	case m.IsMethod():
		return receiver + "." + cf.Text(m.Name) + "(" + args + ")"
	}
	return receiver + "." + cf.Text(m.Name) + " = " + args
}
