package javac

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/zeebo/xxh3"

	usercache "github.com/sojourner-mc/sojourner/internal/cache"
	"github.com/sojourner-mc/sojourner/internal/classfile"
)

// Program is a compiled .java target.
type Program struct {
	// Jar holds the target's classes and those of the sources that it needs.
	Jar string
	// Main is the binary name of the class to run.
	Main string
}

// recordName is the entry of a program's jar that says what the jar was made from.
const recordName = "META-INF/sojourner.json"

type record struct {
	Main  string `json:"main"`
	Words string `json:"words"`
	// Jars are those that javac read beyond the class path, led there by a manifest.
	Jars []string `json:"jars"`
	// Inputs is the digest of the files that the words mention, and of the jars.
	Inputs string `json:"inputs"`
}

// target is a .java file and where javac looks for what it needs.
type target struct {
	given, path string // as the user wrote it, and absolute
	text        []byte
	packageName string // with slashes
	root        string
	inPackage   bool // whether the file is in its package's folder
	classPath   []string
}

func (t *target) places() []string { return append([]string{t.path, t.root}, t.classPath...) }

// Compile compiles a source file and the sources that it needs, unless the cache has them.
// The class path is a list of absolute folders and jars.
func (c *Compiler) Compile(ctx context.Context, source string, classPath []string) (*Program, error) {
	t, err := readTarget(source, classPath)
	if err != nil {
		return nil, err
	}
	api, err := c.apiJarName()
	if err != nil {
		return nil, err
	}
	// A new version of a program takes the old one's place.
	key := fmt.Sprintf("%q %q %q %s", t.path, classPath, c.jdk.Identity(), api)
	name := fmt.Sprintf("%x.jar", xxh3.HashString128(key).Bytes())
	if program := c.cached(name, t); program != nil {
		return program, nil
	}
	return c.compileInto(ctx, name, t)
}

func readTarget(source string, classPath []string) (*target, error) {
	text, err := os.ReadFile(source)
	if err != nil {
		return nil, inputErrorf("cannot read %s: %v.\nCheck the file's path and permissions.", source, cause(err))
	}
	t := &target{given: source, text: text, classPath: classPath}
	if t.path, err = filepath.Abs(source); err != nil {
		return nil, err
	}
	parts := packageOf(text)
	t.packageName = strings.Join(parts, "/")
	t.root, t.inPackage = packageRoot(t.path, parts)
	return t, nil
}

func (c *Compiler) cached(name string, t *target) *Program {
	jar, files := c.cache.load(programsFolder, name)
	var made record
	if json.Unmarshal(files[recordName], &made) != nil {
		return nil
	}
	vocabulary := words{}
	vocabulary.add(made.Words)
	if digestFiles(append(vocabulary.inputFiles(t.places()), made.Jars...)) != made.Inputs {
		return nil
	}
	return &Program{Jar: jar, Main: made.Main}
}

func (c *Compiler) compileInto(ctx context.Context, name string, t *target) (*Program, error) {
	start := time.Now()
	compiled, err := c.compileTarget(ctx, t)
	if err != nil {
		return nil, err
	}
	made := record{Main: mainClassOf(t, compiled.classes)}
	if made.Main == "" {
		return nil, inputErrorf("%s declares no class.\nName the file that has the main method.", t.given)
	}
	vocabulary := vocabularyOf(t, compiled)
	made.Jars = slices.DeleteFunc(jarsIn(compiled.consulted), func(jar string) bool {
		return jar == c.api.jar || slices.Contains(t.classPath, jar)
	})
	inputs := append(vocabulary.inputFiles(t.places()), made.Jars...)
	if digest := digestFiles(inputs); !editedSince(start, inputs) {
		made.Words, made.Inputs = vocabulary.String(), digest
	}
	if compiled.classes[recordName], err = json.Marshal(made); err != nil {
		return nil, err
	}
	jar, err := c.cache.store(programsFolder, name, compiled.classes)
	if err != nil {
		return nil, err
	}
	usercache.Trim(filepath.Dir(jar), maxPrograms, maxProgramBytes)
	return &Program{Jar: jar, Main: made.Main}, nil
}

func (c *Compiler) compileTarget(ctx context.Context, t *target) (*compilation, error) {
	if err := c.needAPI(ctx); err != nil {
		return nil, err
	}
	compiled, err := c.runUnmarked(ctx, t)
	if err != nil && ctx.Err() == nil && !t.inPackage {
		return nil, inputErrorf("%v\nThe other sources of package %s are found only if they and it are in a folder %s.",
			err, binaryName(t.packageName), filepath.FromSlash(t.packageName))
	}
	return compiled, err
}

// runOn compiles a source that stands for the target, with the given source roots.
func (c *Compiler) runOn(ctx context.Context, t *target, source string, roots ...string) (*compilation, error) {
	classPath := append([]string{c.api.jar}, t.classPath...)
	lookup := []string{"-sourcepath", joinPaths(roots...), "-classpath", joinPaths(classPath...)}
	if _, err := os.Stat(filepath.Join(t.root, "module-info.java")); err == nil {
		// On the source path, that file would make a module, which cannot read the class path.
		lookup = []string{"-classpath", joinPaths(slices.Insert(classPath, 1, roots...)...)}
	}
	args := slices.Concat(lookup, []string{"-Xprefer:source", "-implicit:class", source})
	compiled, err := c.run(ctx, t.given, args...)
	if err == nil && compiled.hasAbstractContract() {
		return c.run(ctx, t.given, append(args, "-parameters")...)
	}
	return compiled, err
}

// hasAbstractContract reports whether a contract may name parameters that -g does not record. Reflection can
// see the option that does, so other programs go without.
func (c *compilation) hasAbstractContract() bool {
	for _, data := range c.classes {
		if !bytes.Contains(data, []byte("/Requires;")) && !bytes.Contains(data, []byte("/Ensures;")) {
			continue
		}
		if class, err := classfile.ParseTrusted(data); err == nil && slices.ContainsFunc(class.Methods, func(m classfile.Member) bool {
			return m.Access&classfile.AccAbstract != 0 && m.Descriptor[1] != ')' && class.Attribute(m.Attributes, "RuntimeVisibleAnnotations") != nil
		}) {
			return true
		}
	}
	return false
}

// vocabularyOf gathers the words of the paths that javac read, then of the sources among them.
func vocabularyOf(t *target, compiled *compilation) words {
	vocabulary := words{}
	for _, line := range compiled.consulted {
		vocabulary.add(line)
	}
	for _, file := range vocabulary.inputFiles(t.places()) {
		if filepath.Ext(file) == ".java" {
			text, _ := os.ReadFile(file) // javac did not need a file that cannot be read
			vocabulary.add(string(text))
		}
	}
	return vocabulary
}

// mainClassOf prefers a class with a main method, then the one named after the file.
func mainClassOf(t *target, classes map[string][]byte) string {
	file := filepath.Base(t.path)
	namesake := path.Join(t.packageName, strings.TrimSuffix(file, ".java"))
	var first, runnable, named string
	for _, name := range slices.Sorted(maps.Keys(classes)) {
		class, err := classfile.Parse(classes[name])
		if err != nil {
			// A javac newer than our parser: the check of the main class explains that.
			if name == namesake+".class" {
				named = namesake
			}
			continue
		}
		if class.SourceFile() != file || path.Dir(class.Name) != path.Dir(namesake) {
			continue
		}
		first = cmp.Or(first, class.Name)
		if class.Name == namesake {
			named = namesake
		}
		hasMain := slices.ContainsFunc(class.Methods, func(method classfile.Member) bool { return method.Name == "main" })
		if hasMain && (runnable == "" || class.Name == namesake) {
			runnable = class.Name
		}
	}
	return binaryName(cmp.Or(runnable, named, first))
}
