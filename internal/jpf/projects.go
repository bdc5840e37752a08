package jpf

import (
	"os"
	"path"
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/classpath"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// projectRow is a project that @using can name without its being installed.
type projectRow struct {
	name string
	// lacks, if not empty, is what the project turns on by being used, and we do not.
	lacks string
}

var projects = []projectRow{
	{name: "jpf-core"},
	{name: "jpf-concurrent"},
	{name: "jpf-shell"},
	{name: "jpf-trace-server"},
	{name: "jpf-aprop"},
	{name: "jpf-awt"},
	{name: "jpf-ltl"},
	{name: "jpf-numeric"},
	{name: "jpf-statechart"},
	{name: "jpf-symbc", lacks: "symbolic execution"},
}

// extensionKeys belong to those projects.
var extensionKeys = []keyRow{
	{name: "symbolic.*", support: refused, note: "Sojourner has no symbolic execution; `Verify.getInt` tries a range of values."},
	{name: "traceServer.*", support: ignored, note: "`--trace FILE.db` stores the failing executions, and `--trace URL` sends them to a server."},
}

func projectNames() []string {
	var names []string
	for _, project := range projects {
		names = append(names, project.name)
	}
	return names
}

// projectGaps keeps a search that lacks what a project would have added from being a proof.
func (t *translation) projectGaps() (gaps []verdict.Gap) {
	for _, project := range projects {
		if place, used := t.Uses(project.name); used && project.lacks != "" {
			gaps = append(gaps, verdict.Gap{Kind: verdict.Unsupported, Detail: project.lacks + ", which @using " + project.name + " asks for at " + place.String()})
		}
	}
	return gaps
}

// refusePeers looks for native peers, since a search without them would run other code than the user's.
func refusePeers(t *translation, key string) {
	entries := t.Paths(key)
	if project, ok := strings.CutSuffix(key, ".native_classpath"); ok && slices.Contains(projectNames(), project) {
		return
	} else if ok {
		entries = t.ProjectPaths(project, "native_classpath")
	}
	for _, entry := range entries {
		if peer := firstPeer(entry); peer != "" {
			t.rejectHostClass(key, peer, "")
		}
	}
}

func firstPeer(entry string) string {
	if strings.ContainsRune(entry, os.PathListSeparator) {
		return ""
	}
	host, err := classpath.Open(entry, 0)
	if err != nil { // Java PathFinder could have loaded nothing from it either
		return ""
	}
	defer func() { _ = host.Close() }()
	names := host.ClassNames()
	if slices.Contains(names, "gov/nasa/jpf/JPF") { // its own peers stand in for the JDK's natives, as ours do
		return ""
	}
	if i := slices.IndexFunc(names, func(name string) bool { return strings.HasPrefix(path.Base(name), "JPF_") }); i >= 0 {
		return strings.ReplaceAll(names[i], "/", ".")
	}
	return ""
}
