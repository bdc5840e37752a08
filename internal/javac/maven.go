package javac

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/sojourner-mc/sojourner/java"
)

// The API's coordinates. Its version need not follow the binary's, since a check uses the binary's own copy.
const mavenGroup, mavenArtifact, mavenVersion = "io.github.sojourner-mc", "sojourner-api", "1.0"

const pom = `<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>%s</groupId>
  <artifactId>%s</artifactId>
  <version>%s</version>
  <name>Sojourner API</name>
  <description>@ModelCheck, Verify and the annotations that Sojourner checks.</description>
  <licenses>
    <license>
      <name>Apache-2.0</name>
    </license>
  </licenses>
</project>
`

// Publish writes the API's jar, POM and sources into a Maven repository, and returns the jar's path.
func (c *Compiler) Publish(ctx context.Context, repository string) (string, error) {
	if err := c.needAPI(ctx); err != nil {
		return "", err
	}
	tree, err := fs.Sub(java.Sources(), java.Root)
	if err != nil {
		return "", err
	}
	sources, err := readTree(tree)
	if err != nil {
		return "", err
	}
	stem := filepath.Join(repository, strings.ReplaceAll(mavenGroup, ".", "/"), mavenArtifact, mavenVersion, mavenArtifact+"-"+mavenVersion)
	if err = writeJar(stem+".jar", readJar(c.api.jar)); err == nil {
		err = errors.Join(writeJar(stem+"-sources.jar", sources), os.WriteFile(stem+".pom", fmt.Appendf(nil, pom, mavenGroup, mavenArtifact, mavenVersion), 0o644))
	}
	if err != nil {
		return "", inputErrorf("cannot write in %s: %v.\nGive --maven-repo a folder that can be written, such as ~/.m2/repository.", repository, cause(err))
	}
	return filepath.Abs(stem + ".jar")
}
