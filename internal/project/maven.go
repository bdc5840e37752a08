package project

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// The dependency plugin tells only of dependencies. But Maven fills in the name of the file that it writes for each
// module, so that name is made to hold the module's folders, with a mark between them.
const mark = "/@sojourner@"

var maven = &tool{
	name: "Maven", command: "mvn", wrapper: "mvnw", buildFiles: []string{"pom.xml"},
	prepare: func(folder string) ([]string, error) {
		file := folder
		for _, name := range []string{"testOutputDirectory", "outputDirectory", "testSourceDirectory", "sourceDirectory"} {
			file += "${project.build." + name + "}" + mark
		}
		// Maven reads MAVEN_ARGS by itself only from 3.9 on.
		return append(strings.Fields(os.Getenv("MAVEN_ARGS")), "--quiet", "--batch-mode", "-Dstyle.color=never", "test-compile",
			"org.apache.maven.plugins:maven-dependency-plugin:build-classpath", "-Dmdep.outputFile="+file, "-DoutputEncoding=UTF-8"), nil
	},
	read: func(folder string) (layout Layout, err error) {
		var dependencies []string
		err = filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
			if own := strings.Split(strings.TrimPrefix(path, folder), mark); err == nil && !entry.IsDir() && len(own) == 5 {
				var listed []byte
				listed, err = os.ReadFile(path)
				layout.ClassPath, layout.Sources = append(layout.ClassPath, own[:2]...), append(layout.Sources, own[2:4]...)
				dependencies = append(dependencies, filepath.SplitList(string(listed))...)
			}
			return err
		})
		layout.ClassPath = slices.Concat(layout.ClassPath, dependencies)
		return layout, err
	},
}
