package reflection

import (
	"maps"
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/vm"
)

// Which classes a built-in loader has loaded so far is not part of the state. So each answers as if
// it had loaded them all, and defines a Package when somebody first asks for it.
func registerPackages(l *vm.Library) {
	l.Class("java/lang/ClassLoader").
		Native("definePackage(Ljava/lang/Class;)Ljava/lang/Package;", func(c *vm.Call) {
			if class := c.ClassArg(1); class.Source != "" {
				definePathPackage(c, class.Package(), class.Source)
			}
			c.Proceed()
		}).
		Native("getDefinedPackage", func(c *vm.Call) {
			if isAppLoader(c) && c.Ref(1) != 0 && !strings.Contains(c.Text(1), "/") {
				defineIfOnPath(c, strings.ReplaceAll(c.Symbol(c.Ref(1)), ".", "/"))
			}
			c.Proceed()
		}).
		Native("packages", func(c *vm.Call) {
			if isAppLoader(c) {
				for _, name := range slices.Sorted(maps.Keys(pathPackages(c.Machine))) {
					defineIfOnPath(c, name)
				}
			}
			c.Proceed()
		})
	l.Class("jdk/internal/loader/BootLoader").Native("getSystemPackageNames", bootPackageNames)
}

func isAppLoader(c *vm.Call) bool { return c.Ref(0) == c.LoaderObject(c.Loader(vm.AppLoader)) }

// byPackage maps each package to the first of its classes.
func byPackage(classes []string) map[string]string {
	packages := map[string]string{}
	for _, class := range slices.Backward(classes) {
		packages[class[:max(strings.LastIndexByte(class, '/'), 0)]] = class
	}
	return packages
}

type pathPackagesKey struct{}

func pathPackages(m *vm.Machine) map[string]string {
	packages, known := m.Extensions[pathPackagesKey{}].(map[string]string)
	if !known {
		packages = byPackage(m.Path.ClassNames())
		m.Extensions[pathPackagesKey{}] = packages
	}
	return packages
}

func defineIfOnPath(c *vm.Call, name string) {
	if class, found := pathPackages(c.Machine)[name]; found {
		_, entry, err := c.Path.Class(class)
		if err != nil {
			panic(err)
		}
		definePathPackage(c, name, entry)
	}
}

// definePathPackage defines a package of the application loader from its entry's manifest, unless it is defined.
func definePathPackage(c *vm.Call, internalName, entry string) {
	loader, name := c.LoaderObject(c.Loader(vm.AppLoader)), uint64(c.Literal(strings.ReplaceAll(internalName, "/", ".")))
	if c.CallVirtual(c.RefField(loader, "packages"), "containsKey", "("+anyObject+")Z", name) != 0 {
		return
	}
	text := c.Path.Manifest(entry)
	if text == nil || internalName == "" {
		c.CallVirtual(loader, "definePackage", "(Ljava/lang/String;Ljava/lang/Module;)Ljava/lang/Package;", name, c.Get(loader, "unnamedModule"))
		return
	}
	stream := c.Construct("java/io/ByteArrayInputStream", "([B)V", uint64(c.NewBytes(text)))
	manifest := c.Construct("java/util/jar/Manifest", "(Ljava/io/InputStream;)V", uint64(stream))
	c.CallVirtual(loader, "definePackage", "(Ljava/lang/String;Ljava/util/jar/Manifest;Ljava/net/URL;)Ljava/lang/Package;",
		name, uint64(manifest), uint64(newURL(c.Machine, fileURL(entry))))
}

func bootPackageNames(c *vm.Call) {
	packages := byPackage(c.JDK.ClassNames())
	isBoot := map[string]bool{"": false}
	var names []vm.Ref
	for _, name := range slices.Sorted(maps.Keys(packages)) {
		module := c.JDK.ModuleOf(name)
		if _, known := isBoot[module]; !known {
			isBoot[module] = c.Find(c.Loader(vm.BootLoader), packages[name]) != nil
		}
		if isBoot[module] {
			names = append(names, c.Literal(name))
		}
	}
	c.ReturnRef(c.NewRefs("java/lang/String", names...))
}
