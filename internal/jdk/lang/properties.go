package lang

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/jdk/host"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

func registerProperties(l *vm.Library) {
	l.Class("java/lang/System").Native("initProperties", func(c *vm.Call) {
		pairs := propertyPairs(c.Machine)
		for i := 0; i < len(pairs); i += 2 {
			c.CallVirtual(c.Ref(0), "put", "(Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;", uint64(pairs[i]), uint64(pairs[i+1]))
		}
		c.ReturnRef(c.Ref(0))
	})
	l.Class("jdk/internal/util/SystemProps$Raw").
		Native("vmProperties", func(c *vm.Call) {
			c.ReturnRef(c.NewRefs("java/lang/String", append(propertyPairs(c.Machine), 0, 0)...))
		}).
		Native("platformProperties", platformProperties)
	for class, setters := range map[string]string{
		"java/lang/System":   "setProperty clearProperty setProperties getProperties setOut setErr setIn",
		"java/util/Locale":   "setDefault",
		"java/util/TimeZone": "setDefault",
	} {
		l.Class(class).Native(setters, func(c *vm.Call) {
			if c.Heap.Frozen() && c.Caller(1).Class.Program {
				c.Observe(vm.Environment)
			}
			c.Proceed()
		})
	}
}

// properties fixes the locale, the encoding and the time zone, so that a verdict does not depend on the shell.
func properties(m *vm.Machine) map[string]string {
	home, release := m.JDK.Home, strconv.Itoa(m.JDK.Release)
	folder, _ := os.Getwd()
	userHome, _ := os.UserHomeDir()
	all := map[string]string{
		"java.home": home, "sun.boot.library.path": filepath.Join(home, "lib"), "java.library.path": "",
		"java.class.path": strings.Join(m.Path.Entries(), string(os.PathListSeparator)),
		"java.vm.name":    "Sojourner", "java.vm.vendor": "Sojourner", "java.vm.version": release, "java.vm.info": "interpreted mode", "jdk.debug": "release",
		"java.vm.specification.name": "Java Virtual Machine Specification", "java.vm.specification.vendor": "Oracle Corporation", "java.vm.specification.version": release,
		"os.name": "Linux", "os.arch": "amd64", "os.version": "6", "sun.arch.data.model": "64", "sun.cpu.endian": "little", "sun.io.unicode.encoding": "UnicodeLittle",
		"file.separator": "/", "path.separator": ":", "line.separator": "\n", "java.io.tmpdir": "/tmp",
		"file.encoding": "UTF-8", "native.encoding": "UTF-8", "sun.jnu.encoding": "UTF-8",
		"user.dir": folder, "user.home": userHome, "user.name": filepath.Base(userHome), "user.language": "en", "user.timezone": "UTC",
		"java.awt.headless": "true",
		// These keep the JDK on the paths that are cheapest to check.
		"java.util.concurrent.ForkJoinPool.common.parallelism": "2", "jdk.io.useMonitors": "true",
		"sun.reflect.inflationThreshold": "2147483647", "jdk.reflect.useDirectMethodHandle": "false", "jdk.reflect.useNativeAccessorOnly": "true",
	}
	if m.JDK.Release == 11 { // later releases set these in Java
		maps.Copy(all, map[string]string{
			"java.specification.name": "Java Platform API Specification", "java.specification.vendor": "Oracle Corporation",
			"java.specification.version": release, "java.class.version": "55.0", "java.vendor": "Sojourner",
		})
	}
	maps.Copy(all, host.Of(m).SystemProperties)
	maps.Copy(all, host.Of(m).Properties)
	return all
}

func propertyPairs(m *vm.Machine) []vm.Ref {
	all := properties(m)
	var pairs []vm.Ref
	for _, name := range slices.Sorted(maps.Keys(all)) {
		pairs = append(pairs, m.NewString(name), m.NewString(all[name]))
	}
	return pairs
}

// platformProperties fills an array whose positions are named by constants such as _user_dir_NDX.
func platformProperties(c *vm.Call) {
	all, class := properties(c.Machine), c.Target.Class
	all["display.language"], all["format.language"] = all["user.language"], all["user.language"]
	all["stdout.encoding"], all["stderr.encoding"], all["stdin.encoding"] = "UTF-8", "UTF-8", "UTF-8"
	values := make([]vm.Ref, c.Get(class.Statics(), "FIXED_LENGTH"))
	for _, field := range class.Fields {
		name, isIndex := strings.CutSuffix(strings.TrimPrefix(field.Name, "_"), "_NDX")
		if value, known := all[strings.ReplaceAll(name, "_", ".")]; isIndex && known {
			values[c.Get(class.Statics(), field.Name)] = c.NewString(value)
		}
	}
	c.ReturnRef(c.NewRefs("java/lang/String", values...))
}
