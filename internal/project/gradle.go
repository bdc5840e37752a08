package project

import (
	_ "embed"
	"os"
	"path/filepath"
	"strings"
)

//go:embed layout.gradle
var layoutScript []byte

var gradle = &tool{
	name: "Gradle", command: "gradle", wrapper: "gradlew",
	buildFiles: []string{"build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts"},
	prepare: func(folder string) ([]string, error) {
		script := filepath.Join(folder, "layout.gradle")
		return []string{"--quiet", "--console=plain", "--init-script", script, "-Psojourner.answers=" + folder, "sojournerLayout"}, os.WriteFile(script, layoutScript, 0o600)
	},
	read: func(folder string) (layout Layout, err error) {
		files, err := os.ReadDir(folder)
		lists := map[string][]string{}
		for _, file := range files {
			listed, readErr := os.ReadFile(filepath.Join(folder, file.Name()))
			if readErr != nil {
				return layout, readErr
			}
			lists[filepath.Ext(file.Name())] = append(lists[filepath.Ext(file.Name())], strings.Split(string(listed), "\n")...)
		}
		return Layout{append(lists[".own"], lists[".all"]...), lists[".sources"]}, err
	},
}
