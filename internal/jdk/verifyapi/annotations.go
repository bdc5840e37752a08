package verifyapi

import (
	"slices"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/jdk/host"
	"github.com/sojourner-mc/sojourner/internal/verdict"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

const annotations = "Lgov/nasa/jpf/annotation/"

// SettingsOf lists the settings in a class's @JPFConfig.
func SettingsOf(class *cf.Class) []string {
	return class.Annotation(class.Attributes, annotations+"JPFConfig;")["value"]
}

// isFiltered reports whether a field's @FilterField is in force.
func isFiltered(m *vm.Machine, class *cf.Class, field *cf.Member) bool {
	filter := class.Annotation(field.Attributes, annotations+"FilterField;")
	if key := filter.First("condition"); key != "" {
		return (host.Of(m).Settings[key] == "true") != (filter.First("invert") == "1")
	}
	return filter != nil
}

// intercept stands in the way of a method that must not run, or not under the settings that the search has.
func intercept(m *vm.Machine, method *vm.Method) vm.Native {
	class := method.Class
	if class.File.HasAnnotation(method.Attributes, annotations+"NoJPFExecution;") {
		return func(c *vm.Call) {
			if !host.Of(c.Machine).OutsideSearch {
				panic(&verdict.InputError{Text: "the program calls " + method.String() + ", which is marked @NoJPFExecution.\nKeep it out of the search, or remove the annotation."})
			}
			c.Proceed()
		}
	}
	if host.Of(m).Finalizers && method.Name == "<init>" && class.Declared("finalize", "()V") != nil {
		return host.Refuse("running the finalizer of " + class.JavaName())
	}
	if !method.IsStatic() && method.Name != "<init>" || inForce(host.Of(m), class) {
		return nil
	}
	return func(c *vm.Call) {
		if !host.Of(c.Machine).OutsideSearch {
			c.Unsupported("the @JPFConfig of " + class.JavaName() + ", whose settings the search does not have; " +
				"they are read only from the main class of sojourner jpf and from a TestJPF test's class")
		}
		c.Proceed()
	}
}

func inForce(h *host.Host, class *vm.Class) bool {
	return slices.Contains(h.Configured, class.JavaName()) || !slices.ContainsFunc(SettingsOf(class.File), func(setting string) bool {
		key, value, _ := strings.Cut(setting, "=")
		key, appends := strings.CutSuffix(strings.TrimSpace(key), "+")
		present, value := h.Settings[strings.TrimSpace(key)], strings.Trim(value, ", ")
		return present != value && (!appends || !slices.Contains(strings.Split(present, ","), value))
	})
}
