package vm

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/code"
	"github.com/sojourner-mc/sojourner/internal/hash"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// The three built-in loaders. They load in Go and outside the state: what they find never depends
// on the execution.
const (
	BootLoader = iota
	PlatformLoader
	AppLoader
	builtinLoaders
)

// Loader is a class loader.
type Loader struct {
	ID int
	// classes holds what the program defined through this loader, or loaded through it.
	classes map[string]*Class
	// packages maps a package to the cell of its named module.
	packages map[string]Ref
	cell     Ref
}

// Builtin reports whether the loader is one of the JDK's three.
func (l *Loader) Builtin() bool { return l.ID < builtinLoaders }

type linker struct {
	translator code.Translator
	loaders    []*Loader
	// loaderCount of the loaders exist in the present state.
	loaderCount int
	// classes holds those of the JDK image and the class path; a nil entry is a known absence.
	classes map[string]*Class
	// moduleLoaders gives the loader of each module of the boot layer.
	moduleLoaders map[string]*Loader
	byLayout      []*Class
	fields        []*Field
	methods       []*Method
	byKey         map[uint64]*Method
	// owners gives the method of each instruction.
	owners      []uint32
	definitions map[uint64]*Class
	hiddenCount uint64
	defining    map[definition]bool
	interned    map[string]Ref
	cells       map[uint64]Ref
	cellLayout  uint32
	primitives  map[byte]*Class
	// Digests maps each class loaded from the class path to a digest of its bytes.
	Digests map[string]string
	// OnLoad, if set, is shown each class of the program as it is defined.
	OnLoad func(*classfile.Class)
	booted bool
}

type definition struct {
	loader *Loader
	name   string
}

func (m *Machine) initLinker() {
	m.linker = linker{
		owners: m.owners, classes: make(map[string]*Class, 1024), byLayout: make([]*Class, 1, 2048), methods: make([]*Method, 1, 4096),
		byKey: make(map[uint64]*Method, 4096), definitions: map[uint64]*Class{}, defining: map[definition]bool{},
		interned: make(map[string]Ref, 4096), cells: map[uint64]Ref{}, primitives: map[byte]*Class{}, Digests: map[string]string{},
	}
	m.instrs = append(m.instrs[:0], sentinels[:]...)
	m.addCellLayout()
	for range builtinLoaders {
		m.addLoader()
	}
	m.moduleLoaders = map[string]*Loader{"java.base": m.loaders[BootLoader]}
	m.loadKnown()
}

func (m *Machine) addLoader() *Loader {
	if id := m.loaderCount; id == len(m.loaders) {
		m.loaders = append(m.loaders, &Loader{id, map[string]*Class{}, map[string]Ref{}, m.Cell(hash.Derive(hash.Name("loader"), uint64(id)))})
	}
	m.loaderCount++
	m.Change(hash.Sum{}, func() { m.loaderCount-- })
	return m.loaders[m.loaderCount-1]
}

// Loader is a loader by its ID.
func (m *Machine) Loader(id int) *Loader { return m.loaders[id] }

// LoaderObject is a loader's java.lang.ClassLoader, or null for the boot loader.
func (m *Machine) LoaderObject(l *Loader) Ref { return m.CellRef(l.cell) }

// LoaderOf is the loader that a java.lang.ClassLoader, or null, stands for.
func (m *Machine) LoaderOf(object Ref) *Loader {
	if object == 0 {
		return m.loaders[BootLoader]
	}
	if id := m.Heap.Word(object, m.Known.loaderID); id != 0 {
		return m.loaders[id]
	}
	var loader *Loader
	switch m.ClassOf(object).Name {
	case "jdk/internal/loader/ClassLoaders$PlatformClassLoader":
		loader = m.loaders[PlatformLoader]
	case "jdk/internal/loader/ClassLoaders$AppClassLoader":
		loader = m.loaders[AppLoader]
	case "jdk/internal/loader/ClassLoaders$BootClassLoader":
		return m.loaders[BootLoader]
	default:
		loader = m.addLoader()
	}
	m.Heap.Set(object, m.Known.loaderID, uint64(loader.ID))
	m.SetCellRef(loader.cell, object)
	return loader
}

// Class loads a class of the JDK, which must exist.
func (m *Machine) Class(name string) *Class { return m.Load(m.loaders[PlatformLoader], name) }

// Load finds a class through a loader, or throws NoClassDefFoundError.
func (m *Machine) Load(loader *Loader, name string) *Class {
	class, notFound := m.load(loader, name)
	if class == nil {
		if notFound == 0 {
			notFound = m.NewThrowable("java/lang/ClassNotFoundException", strings.ReplaceAll(name, "/", "."))
		}
		m.ThrowCaused("java/lang/NoClassDefFoundError", name, notFound)
	}
	return class
}

// Find is Load, but gives nil for a class that does not exist.
func (m *Machine) Find(loader *Loader, name string) *Class {
	class, _ := m.load(loader, name)
	return class
}

// ClassFor loads the class that a field descriptor names.
func (m *Machine) ClassFor(loader *Loader, descriptor string) *Class {
	switch descriptor[0] {
	case 'L':
		return m.Load(loader, descriptor[1:len(descriptor)-1])
	case '[':
		return m.ArrayOf(m.ClassFor(loader, descriptor[1:]))
	}
	return m.Primitive(descriptor[0])
}

func (m *Machine) load(loader *Loader, name string) (class *Class, notFound Ref) {
	if element, isArray := strings.CutPrefix(name, "["); isArray {
		switch {
		case len(element) == 1 && element != "V":
			class = m.Primitive(element[0])
		case strings.HasPrefix(element, "L") && strings.HasSuffix(element, ";") && !strings.HasPrefix(element, "L["):
			class, notFound = m.load(loader, element[1:len(element)-1])
		case strings.HasPrefix(element, "[") && !strings.HasPrefix(element, strings.Repeat("[", 255)):
			class, notFound = m.load(loader, element)
		}
		if class == nil {
			return nil, notFound
		}
		return m.ArrayOf(class), 0
	}
	if class = m.Loaded(loader, name); class != nil || loader.Builtin() {
		return class, 0
	}
	return m.loadThroughProgram(loader, name)
}

// Loaded finds a class without running Java code. For a built-in loader that is every class it can see.
func (m *Machine) Loaded(loader *Loader, name string) *Class {
	if !loader.Builtin() {
		return loader.classes[name]
	}
	class, known := m.classes[name]
	if !known {
		class = m.loadBuiltin(name, loader)
	}
	if class != nil && class.Loader.ID <= loader.ID {
		return class
	}
	for _, l := range m.loaders[:loader.ID+1] {
		if class = l.classes[name]; class != nil {
			return class
		}
	}
	return nil
}

func (m *Machine) loadBuiltin(name string, asker *Loader) *Class {
	if data := m.Models.Class(name); data != nil {
		return m.loadStandIn(name, data, asker)
	}
	if data, module, ok := m.JDK.Class(name); ok && m.moduleLoaders[module] != nil {
		file, err := classfile.ParseTrusted(data)
		if err != nil {
			panic(&verdict.InputError{Text: fmt.Sprintf("the JDK at %s is damaged (%s: %v); reinstall it or choose another with --jdk", m.JDK.Home, name, err)})
		}
		class := &Class{Loader: m.moduleLoaders[module], Key: hash.Name(name), module: module, verified: true, trusted: true}
		class.treatment = m.Library.treatments[name]
		m.classes[name] = m.define(class, file)
		return class
	}
	if asker.ID != AppLoader || m.Path == nil || m.moduleLoaders[m.JDK.ModuleOf(packageOf(name))] != nil {
		return nil
	}
	data, source, err := m.Path.Class(name)
	if err != nil {
		panic(err)
	}
	if data == nil {
		m.classes[name] = nil
		return nil
	}
	class := &Class{Loader: asker, Key: hash.Name(name), Source: source, treatment: m.Library.treatments[name]}
	own := slices.ContainsFunc(m.Library.Own, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
	if class.Program = class.treatment == nil && !own; class.Program {
		m.Digests[name] = Digest(data)
	}
	m.classes[name] = m.define(class, m.Parse(name, data))
	return class
}

// Digest identifies the bytes of a class in a saved counterexample.
func Digest(data []byte) string {
	sum := hash.Bytes(data)
	return fmt.Sprintf("%016x%016x", sum.Hi, sum.Lo)
}

// Parse reads a class that the program supplies, and throws what a JVM would. An empty name is not checked.
func (m *Machine) Parse(name string, data []byte) *classfile.Class {
	newest := m.JDK.Release + 44
	if major, minor, ok := classfile.Version(data); ok && int(major) > newest {
		m.Throw("java/lang/UnsupportedClassVersionError", fmt.Sprintf("%s has been compiled by a more recent version of the Java Runtime "+
			"(class file version %d.%d), this version of the Java Runtime only recognizes class file versions up to %d.0", name, major, minor, newest))
	}
	file, err := classfile.Parse(data)
	if err != nil {
		m.Throw("java/lang/ClassFormatError", name+": "+err.Error())
	}
	if name != "" && file.Name != name {
		m.Throw("java/lang/NoClassDefFoundError", name+" (wrong name: "+file.Name+")")
	}
	return file
}

func (m *Machine) loadThroughProgram(loader *Loader, name string) (class *Class, notFound Ref) {
	object := m.LoaderObject(loader)
	if len(m.order) > 1 && m.ClassOf(object).Program {
		m.Assume("When the JVM asks one of the program's class loaders for a class, no other thread runs until it answers.")
	}
	loadClass := m.Select(m.ClassOf(object), m.Method("java/lang/ClassLoader", "loadClass", "(Ljava/lang/String;)Ljava/lang/Class;"))
	mirror, thrown := m.TryCall(loadClass, uint64(object), uint64(m.NewString(strings.ReplaceAll(name, "/", "."))))
	if thrown != 0 && !m.IsA(thrown, "java/lang/ClassNotFoundException") {
		m.Raise(thrown)
	}
	if thrown != 0 || mirror == 0 || m.Reflected(Ref(mirror)).Name != name {
		return nil, thrown
	}
	class = m.Reflected(Ref(mirror))
	if loader.classes[name] == nil {
		m.enter(loader, class)
	}
	return class, 0
}

func (m *Machine) enter(loader *Loader, class *Class) {
	loader.classes[class.Name] = class
	m.Change(hash.Pair(class.Key, uint64(loader.ID)), func() { delete(loader.classes, class.Name) })
}

// Define defines a class for the program. The bytes that file was parsed from must not change.
// A hidden class may have any name, and any number of definitions.
func (m *Machine) Define(loader *Loader, file *classfile.Class, data []byte, hidden bool) *Class {
	key := hash.Derive(hash.Bytes(data).Lo, uint64(loader.ID))
	if hidden {
		m.hiddenCount++
		key = hash.Derive(key, m.hiddenCount)
		m.Change(hash.Pair(key, 0), func() { m.hiddenCount-- })
	} else if existing := m.Loaded(loader, file.Name); existing != nil && (existing.dynamic || !loader.Builtin() || existing.mirror != 0) {
		m.Throw("java/lang/LinkageError", "loader "+m.describeLoader(loader)+" attempted duplicate class definition for "+existing.JavaName()+".")
	}
	class := &Class{Loader: loader, Hidden: hidden, dynamic: true, verified: loader.ID == BootLoader, Program: loader.ID >= AppLoader}
	class.trusted = class.verified
	m.loadSupers(class, file)
	for _, super := range append([]*Class{class.Super}, class.Interfaces...) {
		key = hash.Derive(key, super.Key)
	}
	// Backtracking undoes all that was learned about a dynamic class, so another path may use it again.
	if m.definitions[key] == nil {
		class.Key = key
		m.definitions[key] = m.layOut(class, file)
	}
	class = m.definitions[key]
	m.furnishMirror(class, m.Mirror(class), m.Heap.SetRef)
	if !hidden {
		m.enter(loader, class)
	}
	return class
}

func (m *Machine) describeLoader(loader *Loader) string {
	if loader.Builtin() {
		return [...]string{"'bootstrap'", "'platform'", "'app'"}[loader.ID]
	}
	return m.String(m.RefField(m.LoaderObject(loader), "nameAndId"))
}
