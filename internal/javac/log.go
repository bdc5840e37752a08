package javac

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const maxComplaintLines = 15

// splitLog separates what javac -verbose says it read from what it complains of.
func splitLog(log string) (consulted, complaints []string) {
	for line := range strings.Lines(log) {
		line = strings.TrimRight(line, "\r\n")
		switch {
		case hasAnyPrefix(line, "[loading /modules/"): // the JDK's own classes
		case hasAnyPrefix(line, "[parsing started ", "[loading "):
			consulted = append(consulted, line)
		case hasAnyPrefix(line, "[parsing ", "[search path ", "[checking ", "[wrote ", "[total ", "Note: ", "Picked up "):
		case line != "":
			complaints = append(complaints, line)
		}
	}
	return consulted, complaints
}

// jarsIn picks the jars out of lines such as "[loading /lib/a.jar(/shop/Shelf.class)]".
func jarsIn(consulted []string) []string {
	var jars []string
	for _, line := range consulted {
		if end := strings.LastIndex(line, "(/"); end > 0 && strings.HasPrefix(line, "[loading ") {
			jars = append(jars, line[len("[loading "):end])
		}
	}
	slices.Sort(jars)
	return slices.Compact(jars)
}

func hasAnyPrefix(line string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(line, prefix) })
}

// firstComplaints keeps the whole errors that fit, and javac's closing count of them all.
func firstComplaints(lines []string) string {
	if len(lines) > maxComplaintLines {
		cut := maxComplaintLines - 1
		for at := cut; at > 0; at-- {
			if strings.Contains(lines[at], "error: ") {
				cut = at
				break
			}
		}
		lines = append(lines[:cut:cut], "... "+lines[len(lines)-1])
	}
	if here, err := os.Getwd(); err == nil {
		for i, line := range lines {
			lines[i] = strings.TrimPrefix(line, here+string(filepath.Separator))
		}
	}
	return strings.Join(lines, "\n")
}
