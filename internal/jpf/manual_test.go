package jpf

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the tables in the manual")

const (
	manual = "../../docs/from-jpf.md"
	marker = "<!-- The rest is generated: go test ./internal/jpf -run Manual -update -->\n"
)

var supportNames = map[support]string{works: "works", needless: "needless", ignored: "not supported: warning", refused: "not supported: status 2"}

func TestManualIsCurrent(t *testing.T) {
	page, err := os.ReadFile(manual)
	if err != nil {
		t.Fatal(err)
	}
	prose, _, _ := strings.Cut(string(page), marker)
	current := prose + marker + tables()
	if *update {
		if err := os.WriteFile(manual, []byte(current), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if string(page) != current {
		t.Error("docs/from-jpf.md is stale; run go test ./internal/jpf -run Manual -update")
	}
}

func tables() string {
	var page strings.Builder
	section := func(title, subject string) {
		fmt.Fprintf(&page, "\n## %s\n\n| %s | Here | Notes |\n| --- | --- | --- |\n", title, subject)
	}
	row := func(names []string, support, note string) {
		fmt.Fprintf(&page, "| %s | %s | %s |\n", quoted(names), support, strings.ReplaceAll(strings.TrimSpace(note), "|", `\|`))
	}
	section("Keys", "Key")
	for _, key := range keyRows() {
		row(key.names(), supportNames[key.support],
			key.note+aside("Default", strings.Fields(key.initial))+aside("Accepted", key.usual)+aside("Old spelling", key.old))
	}
	for _, table := range []struct {
		title string
		role  role
	}{{"Search classes", searchRole}, {"Listeners", listenerRole}} {
		section(table.title, "Class")
		for _, class := range classRows() {
			if class.role == table.role {
				row([]string{class.name}, supportNames[class.support], class.note+aside("Old name", class.old))
			}
		}
	}
	section("Projects for `@using`", "Project")
	for _, project := range projects {
		row([]string{project}, "accepted", "")
	}
	return page.String()
}

func quoted(names []string) string { return "`" + strings.Join(names, "`, `") + "`" }

func aside(label string, items []string) string {
	if len(items) == 0 {
		return ""
	}
	return " " + label + ": " + quoted(items) + "."
}
