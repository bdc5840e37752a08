package junit

import (
	"maps"
	"slices"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/classpath"
)

const settingsFile = "junit-platform.properties"

// defaults are the values with which settings that could change a verdict do not.
var defaults = map[string]string{
	"extensions.autodetection.enabled": "false",
	"testinstance.lifecycle.default":   "per_method",
	"execution.timeout.mode":           "enabled",
}

// harmless are the prefixes of the settings that cannot change a verdict here, or that matter only
// to features that make a test incomplete anyway.
var harmless = []string{"execution.parallel.", "execution.timeout.thread.", "displayname.", "params.", "tempdir.", "testclass.order."}

// UnhonouredSetting returns the key of a JUnit 5 setting, in the class path's settings file or
// among the system properties, that would change how tests run. It returns "" if there is none.
func UnhonouredSetting(path *classpath.Path, properties map[string]string) (string, error) {
	text, err := path.File(settingsFile)
	settings := map[string]string{}
	for line := range strings.Lines(string(text)) {
		line = strings.TrimSpace(line)
		if end := strings.IndexAny(line, "=: \t"); end > 0 {
			settings[line[:end]] = strings.TrimLeft(line[end:], "=: \t")
		}
	}
	maps.Copy(settings, properties)
	for _, key := range slices.Sorted(maps.Keys(settings)) {
		name, isJupiter := strings.CutPrefix(key, "junit.jupiter.")
		isHarmless := slices.ContainsFunc(harmless, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
		if isJupiter && !isHarmless && !strings.EqualFold(settings[key], defaults[name]) {
			return key, err
		}
	}
	return "", err
}
