package cli

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/classpath"
	"github.com/sojourner-mc/sojourner/internal/engine"
	"github.com/sojourner-mc/sojourner/internal/javac"
)

// program is a request made ready for the engine.
type program struct {
	engine.Program
	// target and classPath name the same program from any folder, without the cache's jars.
	target            string
	classPath, models []string
	// sources are the folders that a build tool has named.
	sources  []string
	compiler *javac.Compiler
}

// load opens the program that a command line names, and checks its main class.
func (a *app) load(ctx context.Context, f *programFlags, args []string) (*program, error) {
	return a.open(ctx, f, args, func(p *program) error { return checkMainClass(p.Program) })
}

func openProgram(ctx context.Context, jdk *classpath.JDK, r request) (*program, error) {
	p := &program{
		Program:  engine.Program{JDK: jdk, Args: r.args, Properties: r.properties},
		compiler: javac.New(jdk), sources: r.sources,
	}
	var err error
	switch {
	case isSource(r.target):
		err = p.openSource(ctx, r)
	case isJar(r.target):
		err = p.openJar(r)
	default:
		err = p.openClass(r)
	}
	if err != nil {
		p.close()
		return nil, err
	}
	p.compiler.AddAPI(ctx, p.Path)
	if err := p.openModels(ctx, r.models); err != nil {
		p.close()
		return nil, err
	}
	return p, nil
}

// close ignores errors: nothing was being written, and the verdict stands.
func (p *program) close() {
	if p.Path != nil {
		_ = p.Path.Close()
	}
	_ = p.compiler.Close()
}

func (p *program) openSource(ctx context.Context, r request) (err error) {
	if p.target, err = existingFile(r.target); err != nil {
		return err
	}
	if r.classPath != "" {
		libraries, err := classpath.Open(r.classPath, p.JDK.Release)
		if err != nil {
			return err
		}
		p.classPath = libraries.Entries()
		_ = libraries.Close()
	}
	compiled, err := p.compiler.Compile(ctx, r.target, p.classPath)
	if err != nil {
		return err
	}
	p.Main = compiled.Main
	return p.openPath(compiled.Jar, joinEntries(p.classPath))
}

func (p *program) openJar(r request) (err error) {
	if p.target, err = existingFile(r.target); err != nil {
		return err
	}
	if p.Main, err = classpath.MainClass(r.target); err != nil {
		return err
	}
	return p.openPath(p.target, r.classPath)
}

func (p *program) openClass(r request) (err error) {
	name := strings.TrimSuffix(r.target, ".class")
	if declared, root := locateClassFile(r.target); declared != "" {
		name, r.classPath = declared, joinEntries([]string{root, r.classPath})
	}
	p.Main = binaryName(strings.TrimPrefix(filepath.ToSlash(name), "./"))
	p.target = p.Main
	if p.Path, err = classpath.Open(r.classPath, p.JDK.Release); err == nil {
		p.classPath = p.Path.Entries()
	}
	return err
}

// openPath puts the jar that holds the main class before the user's class path.
func (p *program) openPath(jar, classPath string) (err error) {
	if strings.ContainsRune(jar, os.PathListSeparator) {
		return inputErrorf("%s cannot be on a class path, since it has a %q.\nMove or rename it.", jar, os.PathListSeparator)
	}
	spec := jar
	if classPath != "" {
		spec = joinEntries([]string{jar, classPath})
	}
	if p.Path, err = classpath.Open(spec, p.JDK.Release); err == nil {
		p.classPath = p.Path.Entries()[1:]
	}
	return err
}

// locateClassFile returns the class in a .class file, and the folder at which its package starts.
// It returns "" for anything else, which is then taken for a class name.
func locateClassFile(target string) (name, root string) {
	if !strings.HasSuffix(target, ".class") {
		return "", ""
	}
	data, err := os.ReadFile(target)
	if err != nil {
		return "", ""
	}
	class, err := classfile.Parse(data)
	if err != nil {
		return "", ""
	}
	path, _ := filepath.Abs(target)
	if root = rootOf(path, class.Name); root == "" {
		return "", ""
	}
	return class.Name, root
}

// rootOf returns the class path entry under which a file is the named class, or "" if there is none.
func rootOf(file, internalName string) string {
	root, ok := strings.CutSuffix(file, filepath.FromSlash("/"+internalName+".class"))
	if !ok {
		return ""
	}
	return filepath.Clean(root + string(filepath.Separator))
}

// existingFile makes a target's path absolute, or explains that it is not there.
func existingFile(target string) (string, error) {
	_, err := os.Stat(target)
	if err == nil {
		return filepath.Abs(target)
	}
	folder, name := filepath.Split(target)
	entries, _ := os.ReadDir(filepath.Clean(folder))
	var siblings []string
	for _, entry := range entries {
		if sibling, ok := strings.CutSuffix(entry.Name(), filepath.Ext(name)); ok {
			siblings = append(siblings, sibling)
		}
	}
	cure := "Check the file's path."
	if near := nearest(strings.TrimSuffix(name, filepath.Ext(name)), siblings); near != "" {
		cure = "Did you mean " + folder + near + filepath.Ext(name) + "?"
	}
	return "", inputErrorf("cannot read %s: %v.\n%s", target, cause(err), cure)
}

func joinEntries(entries []string) string { return strings.Join(entries, string(os.PathListSeparator)) }
func binaryName(internal string) string   { return strings.ReplaceAll(internal, "/", ".") }
func internalName(binary string) string   { return strings.ReplaceAll(binary, ".", "/") }
