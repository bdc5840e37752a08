package config

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Layers names the sources of a configuration, beyond those that are found from the working folder.
type Layers struct {
	// File is the application's .jpf file, if there is one.
	File string
	// Settings are the command line's, each as for Set.
	Settings []string
	// BuiltIn lists the projects that need not be installed.
	BuiltIn []string
}

// Load applies site.properties, the projects' files, the application's file and the settings, in that
// order. It returns the names of the files that it read.
func (c *Config) Load(l Layers) (files []string, err error) {
	r := &reader{Config: c, builtIn: l.BuiltIn}
	err = r.loadLayers(l)
	for _, s := range r.read {
		files = append(files, s.name)
	}
	return files, err
}

func (r *reader) loadLayers(l Layers) (err error) {
	// The keys site and app choose the files, and so are read ahead of their turn.
	early := New(r.respell)
	if err := early.SetAll(l.Settings); err != nil {
		return err
	}
	var application source
	var assignments []assignment
	if file := cmp.Or(l.File, early.Path("app", "")); file != "" {
		if application, assignments, err = load(file, Place{}); err != nil {
			return err
		}
		early.enter(file)
	}
	if i := slices.IndexFunc(assignments, func(a assignment) bool { return a.key == "site" }); i >= 0 && !early.Given("site") {
		if err := early.assign(assignments[i]); err != nil {
			return err
		}
	}
	if err := r.readSite(early); err != nil {
		return err
	}
	if err := r.readProjects(); err != nil {
		return err
	}
	// A built-in project needs no site, so its folder on the command line must already serve the file's ${project}.
	for _, project := range l.BuiltIn {
		if early.Has(project) {
			r.entries[project] = early.entries[project]
		}
	}
	if application.name != "" {
		if err := r.apply(application, assignments, Place{}); err != nil {
			return err
		}
	}
	return r.SetAll(l.Settings)
}

func (r *reader) readSite(early *Config) error {
	const name = "site.properties"
	file, from := early.Path("site", ""), early.entries["site"].Place
	if !early.Given("site") {
		home, _ := os.UserHomeDir() // without one, these are looked for in the working folder
		candidates := []string{nearestFile(name), filepath.Join(home, ".jpf", name), filepath.Join(home, "jpf", name)}
		if i := slices.IndexFunc(candidates, isFile); i >= 0 {
			file = candidates[i]
		}
	}
	if file == "" {
		return nil
	}
	return r.include(file, from)
}

// readProjects passes over an extension that is not installed, since the site's file may have outlived it.
func (r *reader) readProjects() error {
	folders := r.Paths("extensions")
	if file := nearestFile(projectFile); file != "" {
		folders = append(folders, filepath.Dir(file))
	}
	for _, folder := range folders {
		if !isFile(filepath.Join(folder, projectFile)) {
			continue
		}
		if err := r.readProject(folder, Place{}); err != nil {
			return err
		}
	}
	return nil
}

// nearestFile looks in the working folder and above it, and returns "" if there is none.
func nearestFile(name string) string {
	folder, err := os.Getwd()
	for err == nil {
		if file := filepath.Join(folder, name); isFile(file) {
			return file
		}
		if folder == filepath.Dir(folder) {
			break
		}
		folder = filepath.Dir(folder)
	}
	return ""
}

// Uses reports whether an @using named a built-in project, and where.
func (c *Config) Uses(project string) (Place, bool) {
	place, used := c.used[project]
	return place, used
}

// Projects lists each P that has a key P.kind, the one set last coming first.
func (c *Config) Projects(kind string) []string {
	entries := slices.DeleteFunc(c.Entries(), func(e Entry) bool { return !strings.HasSuffix(e.Key, "."+kind) })
	slices.SortFunc(entries, func(a, b Entry) int { return cmp.Compare(b.order, a.order) })
	var projects []string
	for _, entry := range entries {
		projects = append(projects, strings.TrimSuffix(entry.Key, "."+kind))
	}
	return projects
}

// ProjectPaths reads the Paths of P.kind, which are relative to the folder in P.
func (c *Config) ProjectPaths(project, kind string) []string {
	paths := c.Paths(project + "." + kind)
	for i, path := range paths {
		paths[i] = resolve(c.Path(project, "."), path)
	}
	return paths
}

// AllPaths gives the Paths of a key such as classpath, and then those of every project.
func (c *Config) AllPaths(kind string) []string {
	paths := c.Paths(kind)
	for _, project := range c.Projects(kind) {
		paths = append(paths, c.ProjectPaths(project, kind)...)
	}
	return paths
}
