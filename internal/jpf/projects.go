package jpf

import (
	"os"
	"path"
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/classpath"
)

// projects are those that @using can name without their being installed.
var projects = []string{"jpf-core", "jpf-concurrent", "jpf-shell", "jpf-trace-server", "jpf-aprop", "jpf-awt", "jpf-ltl", "jpf-numeric", "jpf-statechart", "jpf-symbc"}

// extensionKeys belong to those projects.
var extensionKeys = []keyRow{
	{name: "traceServer.*", support: ignored, note: "`--trace FILE.db` stores the failing executions, and `--trace URL` sends them to a server."},
}

// refusePeers looks for native peers, since a search without them would run other code than the user's.
func refusePeers(t *translation, key string) {
	entries := t.Paths(key)
	if project, ok := strings.CutSuffix(key, ".native_classpath"); ok && slices.Contains(projects, project) {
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
